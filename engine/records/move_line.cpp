#include "engine/records/move_line.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/board/board.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

bool is_in_word(char c) {
    return is_letter(c) || is_digit(c) || static_cast<unsigned char>(c) >= 0x80;
}

/// The word at the front of `text`, or one sign.
std::string_view leading_word(std::string_view text) {
    return text.substr(
        0, std::max<std::size_t>(
               1, static_cast<std::size_t>(std::ranges::find_if_not(text, is_in_word) - text.begin())));
}

int squares_in(std::string_view text) {
    int squares = 0;
    for (std::size_t i = 0; i + 1 < text.size(); ++i)
        squares += is_digit(text[i + 1]) && to_move(text.substr(i, 2)) ? 1 : 0;
    return squares;
}

/// As short as a move, or made of squares.
bool resembles_move(std::string_view word) {
    return (is_in_word(word.front()) && word.size() <= 2) ||
           (word.size() == 3 && std::ranges::any_of(word, is_digit)) || squares_in(word) > 1;
}

/// Removes the moves at the front of `text`.
std::vector<Move> take_moves(std::string_view& text) {
    std::vector<Move> moves;
    moves.reserve(square_count);
    while (const auto move = take_move(text)) moves.push_back(*move);
    return moves;
}

/// Whether moves that come after prose are a game, and not squares or names that the prose mentions.
bool is_convincing(const std::vector<Move>& moves, std::string_view rest, bool after_colon) {
    constexpr std::size_t too_many_for_chance = 4;
    if (moves.size() + static_cast<std::size_t>(squares_in(leading_word(rest))) >= too_many_for_chance)
        return true;
    if (moves.empty() || moves.front() == Move::pass || !contains(start_board.moves(), moves.front()))
        return false;
    return moves.size() > 1 || (after_colon && rest.empty());
}

}  // namespace

MoveLine::MoveLine(std::string_view text, bool mid_game) {
    std::string_view rest = text;
    moves = take_moves(rest);
    if (rest.empty()) return;
    const auto touches_move = [&] {
        return !moves.empty() && is_in_word(rest.front()) && is_in_word(text[text.size() - rest.size() - 1]);
    };
    const bool is_title = moves.size() == 1 && !mid_game && !touches_move() &&
                          !resembles_move(leading_word(rest)) && squares_in(rest) == 0;
    if (moves.empty() || is_title) {
        const std::string_view first = leading_word(rest);
        // A word like a move that stands alone, or before moves, is a typo. Other words are prose.
        std::string_view after = rest.substr(first.size());
        const bool before_moves = !take_moves(after).empty();
        if (moves.empty() &&
            (squares_in(first) > 1 ||
             (after.empty() && (resembles_move(first) || (mid_game && before_moves && first.size() < 4))))) {
            typo = first;
            typo_is_last = !before_moves && squares_in(first) == 0;
            return;
        }
        has_prose = true;
        for (moves.clear(); !rest.empty() && moves.empty();) {
            rest.remove_prefix(leading_word(rest).size());
            const bool after_colon = rest.starts_with(':');
            moves = take_moves(rest);
            if (!is_convincing(moves, rest, after_colon) && !(mid_game && after_colon && rest.empty())) {
                moves.clear();
            } else {
                break;
            }
        }
        if (rest.empty()) return;
    }
    const std::string_view word = leading_word(rest);
    const int later_squares = squares_in(rest);
    if (touches_move() || resembles_move(word) || later_squares > 0 || word == "?") {
        typo = word;
        typo_is_last = later_squares < 2;
    } else {
        has_prose = true;
    }
}

}  // namespace outflank
