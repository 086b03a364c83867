#pragma once

#include <vector>

#include "engine/search/request.hpp"
#include "engine/search/window.hpp"

namespace outflank {

/// One round of iterative deepening.
struct Iteration {
    Effort effort;
    ScoreKind kind = ScoreKind::estimate;            ///< What its scores are once it is complete.
    Window window{-infinite_score, infinite_score};  ///< Outside it, a move's score is not worked out.
};

/// A selective search to the end of the game costs what a midgame search does that stops this far short of
/// it.
constexpr int plies_that_the_solver_saves = 3;

/// The iterations that the limits call for, after the first look at each move: midgame searches, then
/// selective searches to the end of the game, then a proof. Each leaves the next its moves and its window.
[[nodiscard]] std::vector<Iteration> plan_iterations(int empties, const Limits& limits);

/// From how many empties a search of `depth` solves exactly by default: where the two cost about the same.
[[nodiscard]] int exact_empties_for(int depth);

/// Whether the limits call for a proof, and not merely allow one if time should suffice.
[[nodiscard]] bool calls_for_proof(int empties, const Limits& limits);

/// A generous guess at how many bytes of the table the search can use.
[[nodiscard]] std::size_t table_room(const SearchRequest& request);

}  // namespace outflank
