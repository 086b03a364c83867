#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "engine/base/time.hpp"

namespace outflank {

/// Writes to stdout at once. If the reader has gone, the text is dropped, so that the command still finishes
/// its files. Any other failure, such as a full disk, is an Error.
void write_output(std::string_view text);

void print_line(std::string_view line);

/// Puts a space for each control character but the line break, so that text from a file cannot command the
/// terminal.
[[nodiscard]] std::string without_controls(std::string_view text);

/// Writes a line to stderr, without control characters.
void print_diagnostic(std::string_view line);

/// Ends the program with status 0 as soon as stdout's reader goes away, even if nothing is being written.
/// A command that writes a file must not call this, unless `owes_file` says whether the end has to wait.
void exit_when_output_closes(std::function<bool()> owes_file = {});

/// What stdout can do. A pipe or a file can do none of it.
struct Display {
    bool moves_cursor = false;
    bool has_colour = false;
    bool has_unicode = false;

    [[nodiscard]] static Display of_standard_output();
};

/// A line on stderr that is rewritten in place. It shows only on a terminal.
class ProgressLine {
public:
    ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { clear(); }

    /// True if there is a terminal and the last text has been shown for a tenth of a second.
    [[nodiscard]] bool is_due() const;

    void show(std::string_view text);
    void clear();

private:
    bool on_terminal_;
    bool showing_ = false;
    Stopwatch since_shown_;
};

/// Gives text such as `37%, 4:05 left`, for a job whose share `done` has taken `elapsed`.
[[nodiscard]] std::string describe_progress(double done, Seconds elapsed);

}  // namespace outflank
