#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/analysis.hpp"

namespace outflank {

/// The mistakes that the page leads with: the human's, or else both sides'.
[[nodiscard]] std::vector<PlyReview> listed_mistakes(const GameReview& review, std::optional<Colour> human);

/// A review that fits 80 by 24 with a prompt: the worst moves, a graph of the game, and each side's losses.
[[nodiscard]] std::string review_page(const GameReview& review, std::optional<Colour> human);

}  // namespace outflank
