#pragma once

#include <cstdint>
#include <functional>

#include "tools/train/learning/game_store.hpp"
#include "tools/train/network/float_network.hpp"

namespace outflank::trainer {

/// One stretch of training. The optimiser starts afresh in each.
struct Lesson {
    std::size_t games;  ///< It draws from this many of the latest games, or from as many as there are.
    double epochs;      ///< How often it sees each of their positions.

    /// A batch has this many slices of 32 samples in each of its 53 groups.
    std::size_t slices_per_group = 1;

    // The step sizes fall steadily from the first of these shares of the usual ones to the second.
    double first_rate = 1;
    double last_rate = 0;

    float inertia = 9;  ///< The rows' momentum, as in `AdamStep`. Long lessons can afford more.

    /// The share of batches whose positions are one random move off their games, and scored by the teacher.
    double aside_share = 0;
};

/// A lesson for a corpus of any size, with batches as large as still leaves it enough steps.
[[nodiscard]] Lesson lesson_for(std::size_t games, double epochs, double rate);

/// What a lesson is given with.
struct Classroom {
    Device& device;
    const GameStore& games;
    std::uint64_t seed;
    const FloatNetwork* teacher = nullptr;
    int exact_empties = 0;  ///< From here on the games' labels are exact, so the teacher's are not used.

    /// Gets the share of the lesson that is done, and the recent error: in discs, or a policy's
    /// cross-entropy.
    std::function<void(double done, double error)> on_progress = [](double, double) {};
};

/// The samples that a step of training learns from, in the order of their groups.
struct Batch {
    Batch(const Device& device, std::size_t slices_per_group);

    [[nodiscard]] std::size_t size() const { return boards.size(); }

    /// By stage: the number of its first slice. The number of slices comes last.
    [[nodiscard]] std::array<std::size_t, stage_count + 1> first_slices() const;

    /// The mean of `value(sample)` over the samples that count.
    [[nodiscard]] double mean_of(const std::function<double(std::size_t sample)>& value) const;

    Buffer<Board> boards;
    Buffer<Target> targets;
};

/// Takes one step on the batch that has just been drawn. `rate` is a share of the usual step sizes.
using TrainingStep = std::function<void(std::uint32_t number, float rate, bool is_aside)>;

/// Draws each batch of a lesson, and calls `step` for it. Now and then it calls `error` for the batch's
/// error. Returns the error at the end of the lesson.
double run_lesson(const Lesson& lesson, const Classroom& room, Batch& batch, const TrainingStep& step,
                  const std::function<double()>& error);

}  // namespace outflank::trainer
