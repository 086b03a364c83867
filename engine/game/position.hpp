#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/board/board.hpp"

namespace outflank {

enum class Colour : std::uint8_t { black, white };

constexpr std::array<Colour, 2> both_colours{Colour::black, Colour::white};

constexpr Colour other(Colour colour) {
    return colour == Colour::black ? Colour::white : Colour::black;
}

constexpr std::string_view to_string(Colour colour) {
    return colour == Colour::black ? "black" : "white";
}

/// `black`, `white`, `b` or `w`, in either case.
inline std::optional<Colour> to_colour(std::string_view text) {
    const std::string word = lower_case(text);
    if (word == "black" || word == "b") return Colour::black;
    if (word == "white" || word == "w") return Colour::white;
    return std::nullopt;
}

inline Colour parse_colour(std::string_view text) {
    if (const std::optional<Colour> colour = to_colour(text)) return *colour;
    throw Error("{} is not black or white", excerpt(text));
}

template <class Value>
struct ByColour {
    Value black{};
    Value white{};

    Value& operator[](Colour colour) { return colour == Colour::black ? black : white; }
    const Value& operator[](Colour colour) const { return colour == Colour::black ? black : white; }
};

/// A board, and the colour of the side to move.
struct Position {
    Board board = start_board;
    Colour mover = Colour::black;

    bool operator==(const Position&) const = default;

    static constexpr Position of(ByColour<Bitboard> discs, Colour mover) {
        const Board blacks_view{discs.black, discs.white};
        return {mover == Colour::black ? blacks_view : blacks_view.swapped(), mover};
    }

    [[nodiscard]] Bitboard discs(Colour colour) const {
        return colour == mover ? board.player : board.opponent;
    }
    [[nodiscard]] Position after(Move move) const { return {board.after(move), other(mover)}; }

    /// A score for the mover as a score for Black.
    [[nodiscard]] double for_black(double score) const {
        return mover == Colour::black ? score : 0.0 - score;
    }

    /// Black's margin if the game ends here.
    [[nodiscard]] Discs result() const {
        return mover == Colour::black ? board.final_score() : -board.final_score();
    }
};

}  // namespace outflank
