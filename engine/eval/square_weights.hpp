#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "engine/board/board.hpp"

namespace outflank {

/// The evaluation of `squares`: a weight for each square at each move of the game.
struct SquareWeights {
    /// By empties, then square: what a disc there is worth as a Score.
    std::array<std::array<std::int16_t, square_count>, square_count + 1> values{};
    std::string record;  ///< How they were made.

    /// For the side to move.
    [[nodiscard]] Score evaluate(Board board) const;

    [[nodiscard]] std::string encode() const;
    [[nodiscard]] static SquareWeights decode(std::string_view file);
    [[nodiscard]] static SquareWeights load(const std::filesystem::path& path);
};

}  // namespace outflank
