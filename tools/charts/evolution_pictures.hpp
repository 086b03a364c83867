#pragma once

#include <string>
#include <vector>

#include "tools/evolve/arena.hpp"
#include "tools/evolve/census.hpp"

/// The pictures of an evolution, each as an SVG document.
namespace outflank {

[[nodiscard]] std::string draw_fitness(const std::vector<Census>& history);
[[nodiscard]] std::string draw_tree(Subtree formula);

/// Shows how readily the formula took each square.
[[nodiscard]] std::string draw_preferences(const Tally& tally);

}  // namespace outflank
