#include "tools/train/learning/network_trainer.hpp"

#include <cmath>
#include <optional>

namespace outflank::trainer {
namespace {

std::vector<GradientTerm> gradient_terms(const HeadLayout& layout) {
    std::vector<GradientTerm> terms(layout.size());
    const std::size_t output_slope = layout.output_slope() * block_size;
    for (std::size_t i = 0; i < layout.inputs(); ++i)
        terms[layout.direct() + i] = {layout.plain_inputs() + i, output_slope};
    for (std::size_t group = 0; group < layout.groups; ++group) {
        for (std::size_t input = 0; input < layout.inputs() * block_size; ++input)
            terms[layout.weights_of(group) + input] = {layout.hidden_slopes() + group, input};
        terms[layout.hidden_bias() + group] = {layout.hidden_slopes() + group};
        terms[layout.output() + group] = {layout.hidden() + group, output_slope};
    }
    terms[layout.output_bias()] = {layout.output_slope()};
    return terms;
}

}  // namespace

NetworkTrainer::NetworkTrainer(Device& device, FloatNetwork& network, const Batch& batch)
    : device_(device),
      network_(network),
      batch_(batch),
      pass_(device, network, batch.size()),
      scores_(device, batch.size()),
      sum_slopes_(device, pass_.sums.size()),
      rows_(device, network.features, network.rows, batch),
      heads_(device, gradient_terms(network.layout), network.heads, batch, network.design.is_rounded) {}

void NetworkTrainer::step(AdamStep for_rows, AdamStep for_heads) {
    pass_.run(batch_.boards.items(), scores_.items());
    device_.run(batch_.size(),
                DifferentiateHead{network_.layout, network_.heads.rounded.items(), batch_.boards.items(),
                                  pass_.sums.items(), scores_.items(), batch_.targets.items(),
                                  pass_.traces.items(), sum_slopes_.items()});
    heads_.step(pass_.traces.items(), for_heads);
    rows_.step(pass_.selections.items(),
               NetworkSlopes{network_.layout.row_blocks(), network_.features.tables(), sum_slopes_.items()},
               for_rows);
}

double NetworkTrainer::error() const {
    return std::sqrt(
        batch_.mean_of([&](std::size_t i) { return std::pow(scores_[i] - batch_.targets[i].score, 2); }));
}

double teach_network(FloatNetwork& network, const Lesson& lesson, const Classroom& room) {
    Batch batch(room.device, lesson.slices_per_group);
    NetworkTrainer trainer(room.device, network, batch);
    std::optional<ForwardPass> teacher;
    if (lesson.aside_share > 0) teacher.emplace(room.device, *room.teacher, batch.size());
    Buffer<float> teachers_scores(room.device, batch.size());

    // Scaled like this, a sample moves the weights about as far in a batch of any size.
    const auto slices = static_cast<float>(lesson.slices_per_group);
    const float row_rate = 3.5e-3F * std::sqrt(slices);
    const float head_rate = 1e-3F * std::sqrt(slices);
    const float floor = 1.5e-3F * slices;
    const auto step = [&](std::uint32_t number, float rate, bool is_aside) {
        if (is_aside) {
            teacher->run(batch.boards.items(), teachers_scores.items());
            room.device.run(batch.size(), TakeTeachersScores{teachers_scores.items(), batch.targets.items()});
        }
        trainer.step({.number = number,
                      .rate = rate * row_rate,
                      .inertia = lesson.inertia,
                      .floor = floor,
                      .decay = 0.002F},
                     {.number = number, .rate = rate * head_rate, .inertia = 9, .floor = 1e-8F, .decay = 0});
    };
    const double error = run_lesson(lesson, room, batch, step, [&] { return trainer.error(); });
    network.settle();
    return error;
}

std::vector<float> scores_of(Device& device, const FloatNetwork& network, std::span<const Sample> samples) {
    Buffer<Board> boards(device, samples.size());
    std::ranges::transform(samples, boards.data(), &Sample::board);
    Buffer<float> scores(device, samples.size());
    ForwardPass(device, network, usual_capacity(device)).run(boards.items(), scores.items());
    return {scores.items().begin(), scores.items().end()};
}

}  // namespace outflank::trainer
