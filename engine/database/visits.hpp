#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/database/sqlite.hpp"

/// Keeps the tables `visits` and `tallies` in step with the games. The caller must hold a write transaction.
namespace outflank {

/// What the visits of a game are made from.
struct VisitedGame {
    std::int64_t id;
    int year;
    std::optional<int> outcome;
    Position start;
    std::vector<Move> moves;  ///< Passes are included.
};

void add_visits(const sqlite::Connection& database, std::span<const VisitedGame> games);

/// The tallies lose what the stored visits say, so only each game's id, year and positions must be right.
void remove_visits(const sqlite::Connection& database, std::span<const VisitedGame> games);

}  // namespace outflank
