#pragma once

#include "protocol/transport/command_loop.hpp"

namespace outflank {

/// Where a person's commands come from, and where their prompt must go.
struct Keyboard {
    LineSource lines;
    Output prompt;  ///< It must be called once at the start, and once after each line.

    /// At a terminal, lines can be edited and recalled. Anything else is read as it comes.
    [[nodiscard]] static Keyboard of_standard_input();
};

[[nodiscard]] bool standard_input_is_terminal();

}  // namespace outflank
