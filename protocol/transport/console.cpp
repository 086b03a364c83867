#include "protocol/transport/console.hpp"

#include <cstdlib>
#include <thread>
#include <tuple>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/base/utf8.hpp"
#include "protocol/transport/streams.hpp"

namespace outflank {
namespace {

/// There is nowhere to report a failure of this.
void write_errors(std::string_view text) {
    std::ignore = write_all(Stream::errors, text);
}

}  // namespace

void write_output(std::string_view text) {
    const std::error_code cause = write_all(Stream::output, text);
    if (cause && cause != std::errc::broken_pipe) throw Error("cannot write the output: {}", cause.message());
}

void print_line(std::string_view line) {
    write_output(std::string(line) + '\n');
}

std::string without_controls(std::string_view text) {
    std::vector<std::string> lines;
    for (const std::string_view line : split(text, '\n')) lines.push_back(one_line(line));
    return join(lines, "\n");
}

void print_diagnostic(std::string_view line) {
    write_errors(without_controls(line) + '\n');
}

void exit_when_output_closes(std::function<bool()> owes_file) {
    std::thread([owes_file = std::move(owes_file)] {
        if (!wait_for_output_to_close()) return;
        // The first pause lets the program read the commands that have already been sent.
        for (bool must_wait = owes_file != nullptr; must_wait; must_wait = owes_file())
            std::this_thread::sleep_for(std::chrono::milliseconds(200));
        std::_Exit(0);
    }).detach();
}

Display Display::of_standard_output() {
    if (!is_terminal(Stream::output)) return {};
    const char* no_colour = std::getenv("NO_COLOR");
    return {.moves_cursor = true,
            .has_colour = no_colour == nullptr || *no_colour == '\0',
            .has_unicode = terminal_has_unicode()};
}

ProgressLine::ProgressLine() : on_terminal_(is_terminal(Stream::errors)) {}

bool ProgressLine::is_due() const {
    return on_terminal_ && since_shown_.elapsed() > Seconds(0.1);
}

void ProgressLine::show(std::string_view text) {
    if (!on_terminal_) return;
    write_errors(fmt::format("\r{}\x1b[K", one_line(text).substr(0, terminal_width().value_or(80) - 1)));
    showing_ = true;
    since_shown_ = {};
}

void ProgressLine::clear() {
    if (showing_) write_errors("\r\x1b[K");
    showing_ = false;
}

std::string describe_progress(double done, Seconds elapsed) {
    if (done <= 0) return "0%";
    const auto left = static_cast<long>(elapsed.count() * (1 - done) / done);
    return fmt::format("{:.0f}%, {}:{:02} left", 100 * done, left / 60, left % 60);
}

}  // namespace outflank
