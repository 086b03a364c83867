#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "engine/eval/square_weights.hpp"
#include "engine/eval/weights.hpp"
#include "tools/train/corpus.hpp"

/// Fitting an evaluation to labelled positions. The result does not depend on the number of threads.
namespace outflank {

struct FitOptions {
    int epochs = 2;
    double rate = 1.0;  ///< Multiplies the usual step sizes.
    bool flags = true;  ///< Whether Pointy's flags get values of their own.
    std::uint64_t seed = 1;
    int threads = 1;

    /// Gets the share of the work that is done, and the recent error: in discs, or a policy's log loss.
    std::function<void(double done, double error)> on_progress = [](double, double) {};
};

/// Continues from `start`, or from random weights if that is null or blank.
[[nodiscard]] Network fit_network(const Corpus& corpus, const Network* start, const FitOptions& options);

/// Moves each stage's scores by a constant, so that they are right on average for these samples. Uneven games
/// teach a bonus for the mover, which the search's own `tempo` would then count a second time.
[[nodiscard]] Network centred(const Network& network, std::span<const Sample> samples);

[[nodiscard]] Pointy fit_pointy(const Corpus& corpus, const FitOptions& options);

[[nodiscard]] SquareWeights fit_squares(const Corpus& corpus);

/// Learns from the moves that the search chose, on one thread.
[[nodiscard]] Policy fit_policy(const Corpus& corpus, const FitOptions& options);

/// How often the policy's first move is the search's, where there was a choice.
[[nodiscard]] double share_of_best_moves(const Policy& policy, std::span<const Sample> samples);

/// The root-mean-square error of the finished, quantised evaluation, in discs.
[[nodiscard]] double measure_error(const Weights& weights, std::span<const Sample> samples);

}  // namespace outflank
