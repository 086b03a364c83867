#pragma once

#include <span>
#include <stop_token>
#include <vector>

#include "protocol/analysis/analysis_engine.hpp"

/// What the engine says of many boards at once. Unless `threads` has been set, every core is used.
namespace outflank {

/// Writes each board's static score for its mover, in discs. `model` gives the players and the threads.
void evaluate_boards(const AnalysisJob& model, std::span<const Board> boards, std::span<float> scores);

/// The first move of an answer, and its score. In a finished game they are the pass and the final score.
struct BoardChoice {
    Move move = Move::pass;
    float score = 0;
};

/// Runs `model` on each position, with one thread and one stream of random numbers for each. After `hurry`,
/// the remaining searches answer at once. After `abandon`, they are left out.
[[nodiscard]] std::vector<BoardChoice> search_boards(const AnalysisEngine& engine, AnalysisJob model,
                                                     std::span<const Position> positions,
                                                     const std::stop_token& hurry,
                                                     const std::stop_token& abandon);

}  // namespace outflank
