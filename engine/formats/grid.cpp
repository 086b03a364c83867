#include "engine/formats/grid.hpp"

#include <algorithm>
#include <array>

#include "engine/base/error.hpp"

namespace outflank {
namespace {

bool separates_numbers(char c) {
    return is_space(c) || c == ',' || c == ';';
}

Game game_from_grid(std::span<const std::string_view> cells) {
    if (cells.size() != square_count) throw Error("a grid has 64 numbers, not {}", cells.size());
    std::array<std::optional<Square>, square_count> by_number{};
    std::size_t last = 0;
    for (const Square square : Squares(all_squares)) {
        const auto number = static_cast<std::size_t>(
            at_place("square " + to_string(square), [&] { return parse_int(cells[index(square)], 0, 60); }));
        if (const auto earlier = by_number[number]; number > 0 && earlier) {
            throw Error("move {} is on both {} and {}", number, to_string(*earlier), to_string(square));
        }
        by_number[number] = square;
        last = std::max(last, number);
    }
    Game game;
    for (std::size_t number = 1; number <= last; ++number) {
        if (!by_number[number]) throw Error("move {} is missing", number);
        game.play({.move = *by_number[number]});
    }
    return game;
}

}  // namespace

bool looks_like_grid(std::string_view text) {
    const std::string_view start = trim(text).substr(0, 32);
    return !start.empty() &&
           std::ranges::all_of(start, [](char c) { return is_digit(c) || separates_numbers(c); });
}

std::vector<Game> read_grids(std::string_view text) {
    std::string spaced(text);
    std::ranges::replace_if(spaced, separates_numbers, ' ');
    std::vector<Game> games;
    for (std::string_view rest = trim(spaced); !rest.empty();) {
        std::vector<std::string_view> cells;
        while (cells.size() < square_count && !rest.empty()) cells.push_back(take_word(rest));
        games.push_back(
            at_place(fmt::format("grid {}", games.size() + 1), [&] { return game_from_grid(cells); }));
    }
    return games;
}

std::string write_grid(const Game& game) {
    if (game.start() != Position{})
        throw Error("a grid cannot hold a game with its own start; use ggf or moves");
    std::array<int, square_count> numbers{};
    int number = 0;
    for (const Ply& ply : game.plies()) {
        if (ply.move != Move::pass) numbers[index(ply.move)] = ++number;
    }
    std::string text;
    for (const Square square : Squares(all_squares)) {
        text += fmt::format("{:2}{}", numbers[index(square)], column_of(square) == 7 ? '\n' : ' ');
    }
    return text;
}

}  // namespace outflank
