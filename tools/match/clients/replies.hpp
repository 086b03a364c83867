#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/game.hpp"

/// Parsers for the replies of other engines that are longer than one word. They accept any text safely.
namespace outflank {

/// Writes a position as Cassio does: 64 cells and the mover, with no space.
[[nodiscard]] std::string cassio_position(const Position& position);

/// Reads the move of a result about `position`, and its score if the bounds agree. Any other line gives
/// nothing.
[[nodiscard]] std::optional<Ply> to_cassio_result(std::string_view line, const Position& position);

struct XBoardFeature {
    std::string name;
    std::string value;
};

/// Reads what follows `feature`, as far as it has the form `NAME=VALUE NAME="VALUE"`.
[[nodiscard]] std::vector<XBoardFeature> read_xboard_features(std::string_view text);

/// Reads `P@f5`, `f5` or `@@@@`.
[[nodiscard]] std::optional<Move> read_xboard_move(std::string_view text);

/// Reads the score in discs from a line of thinking: depth, hundredths, time, nodes and moves.
[[nodiscard]] std::optional<double> read_xboard_score(std::string_view line);

}  // namespace outflank
