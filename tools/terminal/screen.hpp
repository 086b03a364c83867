#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace outflank {

/// The size of terminal that the game is laid out for.
constexpr std::size_t screen_columns = 80;
constexpr std::size_t screen_rows = 24;

/// Breaks each line of ASCII text at spaces, so that none is longer than `width` unless one word is.
[[nodiscard]] std::vector<std::string> wrap_lines(std::string_view text, std::size_t width);

/// The parts of the game's screen, other than the prompt. Each is whole lines.
struct Screen {
    std::string board;
    std::string status;
    std::string messages{};  ///< What has just happened, or a command's reply.
    std::string advice{};    ///< Sentences, which may be wrapped.
};

/// On a terminal of so many `columns`, the advice goes beside the board if there is room. So do short
/// messages that would push the board off the screen. Without a terminal, each part follows the one before.
[[nodiscard]] std::string lay_out(const Screen& screen, std::optional<std::size_t> columns);

}  // namespace outflank
