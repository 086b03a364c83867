#include "engine/records/fen.hpp"

#include <vector>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/records/board_text.hpp"

namespace outflank {

Position parse_fen(std::string_view text) {
    if (starts_with_board(text)) return take_board(text);
    const std::vector<std::string_view> rows = split(take_word(text), '/');
    std::string cells;
    for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
        for (const char c : *row) {
            if (c != 'p' && c != 'P' && !is_digit(c))
                throw Error("{} is not p, P or a number", excerpt({&c, 1}));
            cells += is_digit(c) ? std::string(static_cast<std::size_t>(c - '0'), '-')
                                 : std::string{c == 'p' ? 'X' : 'O'};
        }
        if (std::ssize(cells) != 8 * (row - rows.rbegin() + 1))
            throw Error("{} is not a row of 8 squares", excerpt(*row));
    }
    cells += ' ' + std::string(take_word(text));
    text = cells;
    return take_board(text);
}

std::string format_fen(const Position& position) {
    std::string text;
    for (int row = 7; row >= 0; --row) {
        for (int column = 0; column < 8; ++column) {
            const char cell = DiscSymbols{'p', 'P', '1'}.at(position, square_at(column, row));
            if (cell == '1' && column > 0 && is_digit(text.back())) {
                ++text.back();
            } else {
                text += cell;
            }
        }
        text += row > 0 ? '/' : ' ';
    }
    return text + (position.mover == Colour::black ? "b" : "w") + " - - 0 1";
}

}  // namespace outflank
