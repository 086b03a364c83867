#pragma once

#include <functional>
#include <memory>
#include <stop_token>

#include "engine/platform/files.hpp"
#include "protocol/transport/dialect.hpp"

namespace outflank {

struct LoopHooks {
    /// Called once, with the first line that is not blank, unless the dialect is known.
    std::function<std::unique_ptr<Dialect>(std::string_view first_line)> choose_dialect;

    /// Sees each line as it arrives.
    std::function<void(std::string_view line)> on_input;

    /// Runs between commands, and is stopped by the next one.
    std::function<void(const std::stop_token&)> on_idle;

    /// A command to run before any input, unless it is empty.
    std::string first_line{};

    /// True if the dialect does not depend on the first line. It then receives that line even if it is blank.
    bool is_dialect_known = false;

    /// Whether the program ends when stdout's reader goes away. It first finishes any file that it has been
    /// told to write.
    bool ends_with_output = false;
};

/// Waits for the next line. A thread of the loop calls it, and may still be waiting after the loop has ended.
using LineSource = std::function<std::optional<TextLine>()>;

[[nodiscard]] LineSource lines_of_file(std::shared_ptr<File> file);

/// Runs the commands of `input` in order, and reads on while they run, so that a search can be stopped.
/// Returns after `quit`, or when the input has ended and every command is answered.
void run_command_loop(LineSource input, const LoopHooks& hooks);

}  // namespace outflank
