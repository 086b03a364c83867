#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "tools/train/game_folders.hpp"
#include "tools/train/training.hpp"

namespace outflank {

/// A training schedule, from blank weights to finished ones. In each generation the latest network plays
/// itself, and is then fitted to the latest games.
struct Recipe {
    struct Phase {
        int generations;
        int games;
        SelfPlayStyle style;
        int epochs;
        double rate;
        int calibration_positions;  ///< It is 0 if the games are too shallow to use ProbCut.
    };

    struct Batch {
        int games;
        SelfPlayStyle style;
    };

    /// The network plays more games, and is fitted to those of every refinement so far.
    struct Refinement {
        std::vector<Batch> batches{};
        int least_depth = 0;  ///< Shallower games are left out of the fit.
        int epochs;
        double rate;
    };

    std::string_view name;
    std::vector<Phase> phases;

    // After the phases, both evaluations are fitted to all the games of the last one.
    int final_epochs;
    int pointy_generations;  ///< Pointy needs fewer games: it uses this many of the last generations.
    CalibrationOptions final_calibration;

    // The remaining steps train only the network and its policy.
    std::vector<Refinement> refinements{};
    std::optional<Batch> policy_games{};  ///< Without them, the policy learns from the last phase.
    int policy_epochs = 1;

    /// A policy makes deep games cheap. These games are played with the first policy, and a second policy
    /// learns only from them.
    std::vector<Batch> second_policy_games{};
};

/// The names are `tiny`, `quick` and `full`.
[[nodiscard]] Recipe find_recipe(std::string_view name);

struct RecipeJob {
    std::filesystem::path folder;
    std::uint64_t seed = 1;
    Shard shard{};  ///< The shards share the folder and the self-play. Any one of them can finish alone.
};

/// Leaves master.weights, pointy.weights and squares.weights in the folder. Whatever an earlier run finished
/// there is kept.
void run_recipe(const Recipe& recipe, const RecipeJob& job, const TrainingContext& context);

}  // namespace outflank
