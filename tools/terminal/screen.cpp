#include "tools/terminal/screen.hpp"

#include <algorithm>

#include "engine/base/text.hpp"

namespace outflank {
namespace {

std::vector<std::string_view> whole_lines(std::string_view text) {
    std::vector<std::string_view> lines = split(text, '\n');
    if (!lines.empty() && lines.back().empty()) lines.pop_back();
    return lines;
}

/// Colour codes take no column, and a character of several bytes takes one.
std::size_t columns_of(std::string_view line) {
    std::size_t columns = 0;
    bool in_code = false;
    for (const char c : line) {
        in_code = in_code || c == '\x1b';
        if (!in_code && (static_cast<unsigned char>(c) & 0xc0) != 0x80) ++columns;
        in_code = in_code && c != 'm';
    }
    return columns;
}

std::size_t widest(const std::vector<std::string_view>& lines) {
    std::size_t most = 0;
    for (const std::string_view line : lines) most = std::max(most, columns_of(line));
    return most;
}

std::string stacked(const Screen& screen, std::size_t columns) {
    std::string text = screen.board + screen.status + screen.messages;
    for (const std::string& line : wrap_lines(screen.advice, columns - 1)) text += line + '\n';
    return text;
}

}  // namespace

std::vector<std::string> wrap_lines(std::string_view text, std::size_t width) {
    std::vector<std::string> lines;
    for (std::string_view rest : whole_lines(text)) {
        lines.emplace_back(take_word(rest));
        while (!rest.empty()) {
            const std::string word(take_word(rest));
            if (lines.back().size() + 1 + word.size() > width) {
                lines.push_back(word);
            } else {
                lines.back() += ' ' + word;
            }
        }
    }
    return lines;
}

std::string lay_out(const Screen& screen, std::optional<std::size_t> columns) {
    constexpr std::size_t gap = 3;
    constexpr std::size_t narrowest_panel = 32;
    const std::vector<std::string_view> board = whole_lines(screen.board);
    const std::size_t margin = widest(board) + gap;
    if (!columns || *columns <= margin + narrowest_panel)
        return stacked(screen, columns.value_or(screen_columns));

    const std::size_t width = std::min(*columns - margin - 1, screen_columns);
    const std::vector<std::string_view> messages = whole_lines(screen.messages);
    // The status and the prompt take a row each.
    const bool moves_messages = board.size() + messages.size() + 2 > screen_rows && widest(messages) <= width;
    std::vector<std::string> panel;
    if (moves_messages) panel.assign(messages.begin(), messages.end());
    if (moves_messages && !screen.advice.empty()) panel.emplace_back();
    for (const std::string& line : wrap_lines(screen.advice, width)) panel.push_back(line);
    // The panel starts under the board's row of letters.
    if (panel.size() >= board.size()) return stacked(screen, *columns);

    std::string text;
    for (std::size_t row = 0; row < board.size(); ++row) {
        text += board[row];
        if (row > 0 && row <= panel.size() && !panel[row - 1].empty())
            text += std::string(margin - columns_of(board[row]), ' ') + panel[row - 1];
        text += '\n';
    }
    return text + screen.status + (moves_messages ? "" : screen.messages);
}

}  // namespace outflank
