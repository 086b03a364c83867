#pragma once

#include <string_view>
#include <vector>

#include "tools/train/game_folders.hpp"
#include "tools/train/training.hpp"

namespace outflank {

/// A way from no weights to finished ones. In each generation the latest network plays itself, and is
/// then fitted to the latest games.
struct Recipe {
    struct Phase {
        int generations;
        int games;
        SelfPlayStyle style;
        int epochs;
        double rate;
        int calibration_positions;  ///< It is 0 if the games are too shallow to use ProbCut.
    };

    std::string_view name;
    std::vector<Phase> phases;

    // At the end, both evaluations are fitted to all the games of the last phase.
    int final_epochs;
    int pointy_generations;  ///< Pointy needs fewer games: those of so many last generations.
    CalibrationOptions final_calibration;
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
