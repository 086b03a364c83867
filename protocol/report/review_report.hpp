#pragma once

#include <string>

#include "engine/analysis/summary.hpp"

/// A reviewed game, which is number `number` in its file.
namespace outflank {

[[nodiscard]] std::string review_as_text(std::size_t number, const Game& game, const GameReview& review);
[[nodiscard]] std::string review_as_json(std::size_t number, const Game& game, const GameReview& review);

[[nodiscard]] std::string summary_as_text(const PlayerSummary& player);
[[nodiscard]] std::string summary_as_json(const PlayerSummary& player);

}  // namespace outflank
