#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "engine/eval/square_weights.hpp"
#include "engine/eval/weights.hpp"
#include "tools/train/corpus.hpp"
#include "tools/train/device/device_kind.hpp"

/// Fitting an evaluation to labelled positions. The result does not depend on the number of threads.
namespace outflank {

struct FitOptions {
    int epochs = 2;
    double rate = 1.0;  ///< Multiplies the usual step sizes.
    bool flags = true;  ///< Whether Pointy's flags get values of their own.
    std::uint64_t seed = 1;
    int threads = 1;
    trainer::DeviceKind device = trainer::DeviceKind::cpu;  ///< For a network or a policy.

    /// Gets the share of the work that is done, and the recent error: in discs, or a policy's cross-entropy.
    std::function<void(double done, double error)> on_progress = [](double, double) {};
};

/// Moves each stage's scores by a constant, so that they are right on average for these samples. Uneven games
/// teach a bonus for the mover, which the search's own `tempo` would then count a second time.
[[nodiscard]] Network centred(const Network& network, std::span<const Sample> samples);

[[nodiscard]] Pointy fit_pointy(const Corpus& corpus, const FitOptions& options);

[[nodiscard]] SquareWeights fit_squares(const Corpus& corpus);

[[nodiscard]] double root_mean_square(std::size_t size, const std::function<double(std::size_t)>& value);

/// The root-mean-square error of the finished, quantised evaluation, in discs.
[[nodiscard]] double measure_error(const Weights& weights, std::span<const Sample> samples);

}  // namespace outflank
