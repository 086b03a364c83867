#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "engine/game/game.hpp"

/// Details of a game under everyday names, as in a table's heading or in a line such as `Black: Ada Moss`.
namespace outflank {

enum class DetailKind : std::uint8_t {
    black,
    white,
    event,
    place,
    date,
    year,
    round,
    black_rating,
    white_rating,
    komi,
    // The rest are known only once the game is over, so they may be written after its moves.
    result,
    black_discs,
    white_discs,
    comment
};

/// Letter case, spaces and punctuation do not count: `blackPlayerName` and `Black player` are both `black`.
[[nodiscard]] std::optional<DetailKind> kind_of_detail(std::string_view name);

/// Adds details to a game whose moves have been played. An unknown detail goes into the game's `unread`,
/// under `noun` and its name, as in "the column 'id'".
void add_details(Game& game, std::span<const Detail> details, std::string_view noun);

}  // namespace outflank
