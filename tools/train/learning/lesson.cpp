#include "tools/train/learning/lesson.hpp"

#include <algorithm>
#include <cmath>

namespace outflank::trainer {

Lesson lesson_for(std::size_t games, double epochs, double rate) {
    // The batches and the number of steps grow alike. A long lesson needs smaller steps, to settle.
    const double slices = std::clamp(std::sqrt(static_cast<double>(games) * epochs) / 128, 1.0, 32.0);
    return {.games = games,
            .epochs = epochs,
            .slices_per_group = static_cast<std::size_t>(slices),
            .first_rate = rate * std::min(1.0, std::sqrt(2 / slices)),
            .inertia = static_cast<float>(std::min(2 * slices, 24.0))};
}

Batch::Batch(const Device& device, std::size_t slices_per_group)
    : boards(device, group_count * slices_per_group * slice_size), targets(device, boards.size()) {}

std::array<std::size_t, stage_count + 1> Batch::first_slices() const {
    std::array<std::size_t, stage_count + 1> first{};
    for (std::size_t group = 0; group < group_count; ++group)
        first[stage_of(fewest_empties_in_group(group)) + 1] =
            (group + 1) * (size() / group_count / slice_size);
    return first;
}

double Batch::mean_of(const std::function<double(std::size_t sample)>& value) const {
    double total = 0;
    double samples = 0;
    for (std::size_t i = 0; i < size(); ++i) {
        if (!targets[i].counts) continue;
        total += value(i);
        ++samples;
    }
    return total / std::max(samples, 1.0);
}

double run_lesson(const Lesson& lesson, const Classroom& room, Batch& batch, const TrainingStep& step,
                  const std::function<double()>& error) {
    const std::size_t games = std::min(lesson.games, room.games.size());
    const std::size_t group_size = batch.size() / group_count;
    const double steps =
        std::ceil(lesson.epochs * static_cast<double>(games) / static_cast<double>(group_size));
    const double warm_up_steps = std::min(steps / 10, 200.0);
    constexpr std::uint32_t steps_per_report = 16;
    constexpr double reports_averaged = 10;
    double reports = 0;
    double recent_error = 0;
    std::uint64_t batches_on_games = 0;
    for (std::uint32_t number = 1; number <= steps; ++number) {
        const bool is_aside =
            std::floor(number * lesson.aside_share) > std::floor((number - 1) * lesson.aside_share);
        room.device.run(batch.size(),
                        DrawSamples{.games = room.games.ring(),
                                    .first_game = room.games.added() - games,
                                    .game_count = games,
                                    .group_size = group_size,
                                    .seed = derive_seed(room.seed, is_aside ? 1 : 0),
                                    .batch = is_aside ? number - 1 - batches_on_games : batches_on_games++,
                                    .aside_above = is_aside ? room.exact_empties : square_count,
                                    .boards = batch.boards.items(),
                                    .targets = batch.targets.items()});
        const double rate = std::lerp(lesson.first_rate, lesson.last_rate, (number - 1) / steps) *
                            std::min(number / warm_up_steps, 1.0);
        step(number, static_cast<float>(rate), is_aside);
        if (number % steps_per_report == 0 || number == steps) {
            reports = std::min(reports + 1, reports_averaged);
            recent_error += (error() - recent_error) / reports;
            room.on_progress(number / steps, recent_error);
        }
    }
    return recent_error;
}

}  // namespace outflank::trainer
