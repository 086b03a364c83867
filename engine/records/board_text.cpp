#include "engine/records/board_text.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/error.hpp"

namespace outflank {
namespace {

enum class Cell : std::uint8_t { none, empty, black, white };

/// A table, because branches on the discs of a board cannot be predicted.
constexpr auto cell_kinds = [] {
    std::array<Cell, 256> kinds{};
    for (const auto& [symbols, kind] : {std::pair<std::string_view, Cell>{"-._", Cell::empty},
                                        {"xX*@bB", Cell::black},
                                        {"oOwW", Cell::white}}) {
        for (const char symbol : symbols) kinds[static_cast<unsigned char>(symbol)] = kind;
    }
    return kinds;
}();

Cell kind_of(char symbol) {
    return cell_kinds[static_cast<unsigned char>(symbol)];
}

ByColour<Bitboard> take_cells(std::string_view& text) {
    ByColour<Bitboard> discs;
    bool has_star = false;
    bool has_cross = false;
    for (const Square square : Squares(all_squares)) {
        text = trim(text);
        if (text.starts_with('/') && column_of(square) == 0) text = trim(text.substr(1));
        if (text.empty())
            throw Error("a board has 64 cells and a mover, and this ends after {} symbols", index(square));
        const char symbol = text.front();
        if (symbol == '0')
            throw Error("cell {}: '0' means Black to some programs and White to others; write X or O",
                        to_string(square));
        has_star |= symbol == '*';
        has_cross |= to_lower(symbol) == 'x';
        if (has_star && has_cross)
            throw Error("cell {}: the board has both X and *; write X for Black and - for empty",
                        to_string(square));
        if (!is_cell(symbol))
            throw Error("cell {}: {} is not X, O or -", to_string(square), excerpt(text.substr(0, 1)));
        discs.black |= kind_of(symbol) == Cell::black ? bit(square) : 0;
        discs.white |= kind_of(symbol) == Cell::white ? bit(square) : 0;
        text.remove_prefix(1);
    }
    return discs;
}

Colour take_mover(std::string_view& text) {
    const bool touches_cells = !text.empty() && !is_space(text.front());
    text = trim(text);
    if (text.starts_with(',') || text.starts_with(';')) text = trim(text.substr(1));
    for (const Colour colour : both_colours) {
        if (lower_case(text.substr(0, 5)) != to_string(colour)) continue;
        text = trim(text.substr(5));
        if (lower_case(text).starts_with("to move") || lower_case(text).starts_with("to play"))
            text.remove_prefix(7);
        return colour;
    }
    const bool starts_with_move = to_move(text.substr(0, 2)).has_value();
    const bool is_word = text.size() > 2 && is_letter(text[0]) && is_letter(text[1]) && !is_cell(text[1]) &&
                         !to_move(text.substr(1, 2));
    const auto colour =
        text.empty() || starts_with_move || is_word ? std::nullopt : disc_colour(text.front());
    if (touches_cells && !text.empty() && is_cell(text.front()) &&
        (!colour || (text.size() > 2 && is_space(text[1]) && trim(text.substr(1)).size() == 1)))
        throw Error("the board has more than 64 cells");
    if (!colour) throw Error("the 64 cells must be followed by the side to move, X or O");
    text.remove_prefix(1);
    return *colour;
}

}  // namespace

std::optional<Colour> disc_colour(char symbol) {
    if (kind_of(symbol) == Cell::black) return Colour::black;
    return kind_of(symbol) == Cell::white ? std::optional(Colour::white) : std::nullopt;
}

bool is_cell(char symbol) {
    return kind_of(symbol) != Cell::none;
}

char DiscSymbols::at(const Position& position, Square square) const {
    if (contains(position.discs(Colour::black), square)) return black;
    return contains(position.discs(Colour::white), square) ? white : empty;
}

std::string format_board(const Position& position, DiscSymbols symbols) {
    std::string text(square_count + 2, symbols.empty);
    for (const Square square : Squares(position.discs(Colour::black))) text[index(square)] = symbols.black;
    for (const Square square : Squares(position.discs(Colour::white))) text[index(square)] = symbols.white;
    text[square_count] = ' ';
    text.back() = position.mover == Colour::black ? symbols.black : symbols.white;
    return text;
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

std::optional<std::size_t> find_board(std::string_view line) {
    constexpr std::size_t longest_label = 200;
    constexpr std::size_t most_of_a_board = 56;
    for (std::size_t at = 1; at < longest_label && at + most_of_a_board <= line.size(); ++at) {
        if (is_letter(line[at - 1]) || !is_cell(line[at + 1]) || is_cell(line[at - 1]) ||
            !std::ranges::all_of(line.substr(at, 8), is_cell))
            continue;
        std::string cells;
        for (const char c : line.substr(at, std::size_t{2} * square_count)) {
            if (!is_cell(c) && !is_space(c) && c != '/') break;
            if (is_cell(c)) cells += c;
        }
        const bool is_rule = cells.find_first_not_of(cells.front()) == std::string::npos;
        if (cells.size() >= most_of_a_board && !is_rule)
            return starts_with_board(line) ? std::nullopt : std::optional(at);
    }
    return std::nullopt;
}

void refuse_hexadecimal(std::string_view text) {
    int numbers = 0;
    while (!text.empty()) {
        const std::string_view word = text.substr(0, text.find_first_not_of("0123456789abcdefABCDEFxX"));
        const bool has_prefix = word.size() > 2 && word[0] == '0' && to_lower(word[1]) == 'x';
        const std::string_view digits = word.substr(has_prefix ? 2 : 0);
        // Eight squares in a row are sixteen hexadecimal digits too, but have no zero.
        const bool fits = has_prefix || (digits.size() == 16 && digits.find('0') != std::string_view::npos);
        if (fits && digits.find_first_of("xX") == std::string_view::npos && digits.size() <= 16) ++numbers;
        text.remove_prefix(std::min(word.size() + 1, text.size()));
    }
    if (numbers >= 2) {
        throw Error(
            "the board is in hexadecimal, and programs disagree on the order of its bits; write 64 cells "
            "of X, O and -");
    }
}

Position take_board(std::string_view& text) {
    const std::string_view whole = trim(text);
    const ByColour<Bitboard> discs = take_cells(text);
    // If no side is named and only one can move, that side is to move. But a last symbol after a space is
    // more likely the side to move, after a board that is one cell short.
    const bool may_infer = trim(text).empty() && !is_space(whole[whole.size() - 2]);
    const Position blacks_turn = Position::of(discs, Colour::black);
    if (may_infer && blacks_turn.board.swapped().moves() == 0) return blacks_turn;
    if (may_infer && blacks_turn.board.moves() == 0) return blacks_turn.after(Move::pass);
    return Position::of(discs, take_mover(text));
}

}  // namespace outflank
