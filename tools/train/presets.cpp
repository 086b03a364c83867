#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "tools/train/recipe.hpp"

namespace outflank::trainer {
namespace {

constexpr SelfPlayStyle one_ply{.depth = 1, .exact_empties = 10};
constexpr SelfPlayStyle two_plies{.depth = 2, .exact_empties = 10};

/// Knowledge moves back from the end of the game by only a few plies a generation, so a run starts with short
/// ones.
constexpr Recipe::Phase bootstrap{.generations = 5,
                                  .games = 8000,
                                  .style = {.depth = 1, .exact_empties = 8},
                                  .lesson = {.games = 8000, .epochs = 1, .inertia = 4}};

/// Every step of the method, at a size for tests.
Recipe tiny_recipe() {
    constexpr Lesson lesson{.games = 600, .epochs = 2};
    return {
        .name = "tiny",
        .teacher = {.shapes = {"a1b1c1a2b2a3", "c1d1e1f1"},
                    .flagged_shapes = {"a1b1c1"},
                    .width = 256,
                    .hidden_units = 32,
                    .is_rounded = false},
        .phases =
            {{.generations = 1, .games = 300, .style = {.depth = 1, .exact_empties = 6}, .lesson = lesson},
             {.generations = 1, .games = 300, .style = {.depth = 2, .exact_empties = 6}, .lesson = lesson}},
        .pupil = {.games = 600, .epochs = 2, .aside_share = 0.25},
        .pupil_parts = 2,
        .policy = {.games = 600, .epochs = 0.5},
        .pointy_games = 600,
        .calibration = {.positions = 40, .depth = 5}};
}

/// So short a run has too few games for a wider teacher. This one has the engine's design, and becomes the
/// pupil.
Recipe quick_recipe() {
    constexpr Lesson lesson{
        .games = 18'000, .epochs = 1, .slices_per_group = 2, .first_rate = 0.6, .last_rate = 0.1};
    return {.name = "quick",
            .teacher = engine_design(),
            .phases = {bootstrap,
                       {.generations = 4,
                        .games = 18'000,
                        .style = {.depth = 1, .exact_empties = 8},
                        .lesson = lesson},
                       {.generations = 6,
                        .games = 18'000,
                        .style = {.depth = 2, .exact_empties = 8},
                        .lesson = lesson}},
            .pupil = {.games = 108'000, .epochs = 1, .slices_per_group = 6, .first_rate = 0.4},
            .pupil_parts = 1,
            .policy = {.games = 108'000, .epochs = 0.2},
            .pointy_games = 90'000,
            .calibration = {.positions = 600, .depth = 9}};
}

Recipe full_recipe() {
    Design teacher = engine_design();
    teacher.flagged_shapes.insert(teacher.flagged_shapes.end(), {"a1b1c1a2b2c2", "c1d1e1c2d2e2"});
    teacher.width = 256;
    teacher.hidden_units = 32;
    teacher.is_rounded = false;
    constexpr Lesson early{
        .games = 64'000, .epochs = 1, .slices_per_group = 4, .first_rate = 0.6, .last_rate = 0.1};
    constexpr Lesson middle{.games = 2'000'000,
                            .epochs = 0.35,
                            .slices_per_group = 16,
                            .first_rate = 0.35,
                            .last_rate = 0.05,
                            .inertia = 24};
    constexpr Lesson late{
        .games = 10'000'000, .epochs = 0.1, .slices_per_group = 32, .first_rate = 0.2, .inertia = 24};
    return {.name = "full",
            .teacher = teacher,
            .phases = {bootstrap,
                       {.generations = 8, .games = 64'000, .style = one_ply, .lesson = early},
                       {.generations = 30, .games = 512'000, .style = one_ply, .lesson = middle},
                       {.generations = 40, .games = 512'000, .style = two_plies, .lesson = late}},
            .pupil = {.games = 20'000'000,
                      .epochs = 5,
                      .slices_per_group = 32,
                      .first_rate = 0.2,
                      .inertia = 24,
                      .aside_share = 0.375},
            .pupil_parts = 20,
            .policy = {.games = 20'000'000,
                       .epochs = 0.15,
                       .slices_per_group = 16,
                       .first_rate = 0.3,
                       .aside_share = 0.5},
            .pointy_games = 760'000,
            .calibration = {.positions = 2000, .depth = 11}};
}

}  // namespace

Recipe find_recipe(std::string_view name) {
    if (name == "tiny") return tiny_recipe();
    if (name == "quick") return quick_recipe();
    if (name == "full") return full_recipe();
    throw Error("{} is not tiny, quick or full", excerpt(name));
}

}  // namespace outflank::trainer
