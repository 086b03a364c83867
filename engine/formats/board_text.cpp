#include "engine/formats/board_text.hpp"

#include <algorithm>

#include "engine/base/error.hpp"

namespace outflank {
namespace {

std::optional<Colour> disc_colour(char symbol) {
    switch (to_lower(symbol)) {
        case 'x':
        case '*':
        case 'b': return Colour::black;
        case 'o':
        case 'w': return Colour::white;
        default: return std::nullopt;
    }
}

bool is_cell(char symbol) {
    return symbol == '-' || symbol == '.' || symbol == '_' || disc_colour(symbol);
}

ByColour<Bitboard> take_cells(std::string_view& text) {
    ByColour<Bitboard> discs;
    for (const Square square : Squares(all_squares)) {
        text = trim(text);
        if (text.empty())
            throw Error("a board has 64 cells and a mover, and this ends after {} symbols", index(square));
        const char symbol = text.front();
        if (symbol == '0')
            throw Error("cell {}: '0' means Black to some programs and White to others; write X or O",
                        to_string(square));
        if (!is_cell(symbol))
            throw Error("cell {}: {} is not X, O or -", to_string(square), excerpt(text.substr(0, 1)));
        if (const auto colour = disc_colour(symbol)) discs[*colour] |= bit(square);
        text.remove_prefix(1);
    }
    return discs;
}

Colour take_mover(std::string_view& text) {
    const bool touches_cells = !text.empty() && !is_space(text.front());
    text = trim(text);
    for (const Colour colour : both_colours) {
        if (lower_case(text.substr(0, 5)) != to_string(colour)) continue;
        text.remove_prefix(5);
        return colour;
    }
    const bool starts_with_move = to_move(text.substr(0, 2)).has_value();
    const auto colour = text.empty() || starts_with_move ? std::nullopt : disc_colour(text.front());
    if (touches_cells && is_cell(text.front()) && !colour) throw Error("the board has more than 64 cells");
    if (!colour) throw Error("the 64 cells must be followed by the side to move, X or O");
    text.remove_prefix(1);
    return *colour;
}

}  // namespace

char DiscSymbols::at(const Position& position, Square square) const {
    if (contains(position.discs(Colour::black), square)) return black;
    return contains(position.discs(Colour::white), square) ? white : empty;
}

std::string format_board(const Position& position, DiscSymbols symbols) {
    std::string text;
    for (const Square square : Squares(all_squares)) text += symbols.at(position, square);
    return text + ' ' + (position.mover == Colour::black ? symbols.black : symbols.white);
}

std::string draw_board(const Position& position) {
    std::string text = "  a b c d e f g h";
    for (const Square square : Squares(all_squares)) {
        if (column_of(square) == 0) text += fmt::format("\n{}", row_of(square) + 1);
        text += ' ';
        text += contains(position.board.moves(), square) ? '.' : DiscSymbols{}.at(position, square);
    }
    return text + fmt::format("\nblack (X) {}, white (O) {}, {}", count(position.discs(Colour::black)),
                              count(position.discs(Colour::white)),
                              position.board.is_over()
                                  ? "game over"
                                  : fmt::format("{} to move", to_string(position.mover)));
}

bool starts_with_board(std::string_view text) {
    constexpr int telling_cells = 6;
    int cells = 0;
    for (const char symbol : text) {
        if (is_space(symbol)) continue;
        if (!is_cell(symbol) && symbol != '0') return false;
        if (++cells == telling_cells) return true;
    }
    return false;
}

Position take_board(std::string_view& text) {
    const ByColour<Bitboard> discs = take_cells(text);
    return Position::of(discs, take_mover(text));
}

}  // namespace outflank
