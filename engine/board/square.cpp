#include "engine/board/square.hpp"

#include "engine/base/text.hpp"

namespace outflank {

std::string to_string(Move move) {
    if (move == Move::pass) return "pass";
    return {static_cast<char>('a' + column_of(move)), static_cast<char>('1' + row_of(move))};
}

std::optional<Move> to_move(std::string_view text) {
    if (text.size() == 2 && text[1] >= '1' && text[1] <= '8') {
        const char column = to_lower(text[0]);
        if (column >= 'a' && column <= 'h') return square_at(column - 'a', text[1] - '1');
    }
    const std::string word = lower_case(text);
    if (word == "pass" || word == "pa" || word == "ps" || word == "--") return Move::pass;
    return std::nullopt;
}

}  // namespace outflank
