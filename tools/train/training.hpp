#pragma once

#include <memory>
#include <string>

#include "tools/train/calibrate.hpp"
#include "tools/train/context.hpp"
#include "tools/train/fit.hpp"

/// The steps of training that change weights, and add to their record. recipe.hpp chains them with self-play.
namespace outflank {

struct FitJob {
    Model model = Model::network;
    FitOptions options{};
    std::string games{};  ///< Lines for the record, on where the corpus came from.
};

/// The options with the threads and the device of `context`, which also gets their progress under this name.
[[nodiscard]] FitOptions on_context(FitOptions options, const std::string& activity,
                                    const TrainingContext& context);

/// A network continues from `start`, unless that is null. The result inherits the record of `start`. If both
/// have the same model, it inherits the policy and the calibration too.
[[nodiscard]] Weights run_fit(const Corpus& corpus, const Weights* start, const FitJob& job,
                              const TrainingContext& context);

/// Centres the network of `weights` on the held-out games. Any other model is an Error.
void run_centring(Weights& weights, const Corpus& corpus, const TrainingContext& context);

/// Gives `weights` a new policy.
void run_policy_fit(Weights& weights, const Corpus& corpus, const FitJob& job,
                    const TrainingContext& context);

void run_calibration(const std::shared_ptr<Weights>& weights, const Corpus& corpus,
                     CalibrationOptions options, const TrainingContext& context);

}  // namespace outflank
