#pragma once

#include <string>

#include "engine/analysis/analysis.hpp"

/// A reviewed game, which is number `number` in its file.
namespace outflank {

[[nodiscard]] std::string review_as_text(std::size_t number, const Game& game, const GameReview& review);
[[nodiscard]] std::string review_as_json(std::size_t number, const Game& game, const GameReview& review);

}  // namespace outflank
