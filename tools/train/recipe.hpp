#pragma once

#include <string_view>
#include <vector>

#include "tools/train/game_folders.hpp"
#include "tools/train/learning/lesson.hpp"
#include "tools/train/training.hpp"

namespace outflank::trainer {

/// A training schedule, from nothing to finished weights. A *teacher* learns from its own games, generation
/// after generation. Then a *pupil*, which has the engine's design, learns from the teacher and its games.
struct Recipe {
    /// In each generation the teacher plays `games`, and then has the lesson.
    struct Phase {
        int generations;
        int games;
        SelfPlayStyle style;
        Lesson lesson;
    };

    std::string_view name;
    Design teacher;
    std::vector<Phase> phases;

    /// If the teacher has the engine's design, the pupil starts from its weights.
    Lesson pupil;
    int pupil_parts;  ///< A checkpoint is saved after each part of that lesson.

    Lesson policy;
    int pointy_games;  ///< `pointy` is fitted to this many of the last games. ProbCut is calibrated on them.
    CalibrationOptions calibration;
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

}  // namespace outflank::trainer
