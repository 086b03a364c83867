#include "tools/train/learning/policy_trainer.hpp"

#include <cmath>
#include <optional>

#include "engine/eval/measures.hpp"
#include "tools/train/learning/teacher_search.hpp"

namespace outflank::trainer {
namespace {

/// The policy has the engine's plain patterns. The counts come with any design, but rate no square.
Design policy_design() {
    Design design = engine_design();
    design.flagged_shapes.clear();
    return design;
}

PolicyTables policy_tables() {
    PolicyTables tables{};
    for (auto& squares : tables.squares) squares.fill(Square::pass);
    for (std::size_t pattern = 0; pattern < pattern_count; ++pattern) {
        for (const Square square : Squares(rated_sets[pattern])) {
            const auto place = static_cast<std::uint8_t>(rated_places[pattern][index(square)]);
            tables.squares[2 * pattern][place] = square;
            tables.squares[2 * pattern + 1][mirrored_places[patterns[pattern].shape][place]] = square;
        }
    }
    const SquareTable alike = square_table({});
    for (std::size_t kind = 0; kind < alike.size(); ++kind) {
        for (const Square square : Squares(alike[kind].squares))
            tables.kinds[index(square)] = static_cast<std::uint8_t>(kind);
    }
    return tables;
}

std::vector<GradientTerm> policy_terms() {
    std::vector<GradientTerm> terms;
    while (terms.size() < PolicyLayout::size) terms.push_back({terms.size()});
    return terms;
}

}  // namespace

PolicyTrainer::PolicyTrainer(Device& device, const Batch& batch)
    : features(device, policy_design()),
      rows(device, features.row_count()),
      heads(device, stage_count * PolicyLayout::size),
      shares(device, batch.size()),
      device_(device),
      batch_(batch),
      tables_(device, 1),
      selections_(device, batch.size() * features.size()),
      traces_(device, batch.size() * PolicyLayout::trace_size),
      losses_(device, batch.size()),
      row_optimiser_(device, features, rows, batch),
      head_optimiser_(device, policy_terms(), heads, batch, true) {
    tables_[0] = policy_tables();
}

void PolicyTrainer::differentiate() {
    features.select(device_, batch_.boards.items(), selections_.items());
    device_.run(batch_.size(), DifferentiatePolicy{features.tables(), tables_.data(), rows.rounded.items(),
                                                   heads.rounded.items(), batch_.boards.items(),
                                                   selections_.items(), batch_.targets.items(),
                                                   shares.items(), traces_.items(), losses_.items()});
}

double PolicyTrainer::measure() {
    differentiate();
    return error();
}

void PolicyTrainer::step(AdamStep for_rows, AdamStep for_heads) {
    differentiate();
    head_optimiser_.step(traces_.items(), for_heads);
    row_optimiser_.step(selections_.items(), PolicySlopes{tables_.data(), traces_.items()}, for_rows);
}

double PolicyTrainer::error() const {
    return batch_.mean_of([&](std::size_t i) { return losses_[i]; });
}

Policy PolicyTrainer::policy() const {
    Policy::Parameters parameters;
    for (std::size_t row = 0; row < parameters.rows.size(); ++row) {
        for (std::size_t place = 0; place < most_rated_squares; ++place) {
            parameters.rows[row].move[place] = rows.rounded[row][place];
            parameters.rows[row].effect[place] = rows.rounded[row][most_rated_squares + place];
        }
    }
    for (std::size_t stage = 0; stage < stage_count; ++stage) {
        const auto rating_at = [&](std::size_t part, std::size_t i) {
            const float value =
                number_at(heads.rounded.items().subspan(stage * PolicyLayout::size + part), i);
            return static_cast<std::int16_t>(std::lround(value * rating_one));
        };
        PolicyHead& head = parameters.heads[stage];
        for (std::size_t square = 0; square < head.by_square.size(); ++square)
            head.by_square[square] = rating_at(PolicyLayout::by_kind, tables_[0].kinds[square]);
        for (std::size_t replies = 0; replies < head.by_replies.size(); ++replies)
            head.by_replies[replies] = rating_at(PolicyLayout::by_replies, replies);
    }
    return Policy(parameters);
}

Policy teach_policy(const Lesson& lesson, const Classroom& room) {
    Batch batch(room.device, lesson.slices_per_group);
    PolicyTrainer trainer(room.device, batch);
    std::optional<OnePlySearch> teacher;
    if (room.teacher != nullptr) teacher.emplace(room.device, *room.teacher, batch.size());

    const auto slices = static_cast<float>(lesson.slices_per_group);
    const float row_rate = 2e-3F * std::sqrt(slices);
    const float head_rate = 1e-2F * std::sqrt(slices);
    const float floor = 5e-2F * slices;
    const auto step = [&](std::uint32_t number, float rate, bool /*is_aside*/) {
        const std::span<const Board> boards = batch.boards.items();
        if (teacher) {
            room.device.run(batch.size(), ShareByValue{boards, teacher->run(boards), batch.targets.items(),
                                                       trainer.shares.items()});
        } else {
            room.device.run(batch.size(), ShareByGame{boards, batch.targets.items(), trainer.shares.items()});
        }
        trainer.step({.number = number, .rate = rate * row_rate, .inertia = 9, .floor = floor, .decay = 0},
                     {.number = number, .rate = rate * head_rate, .inertia = 9, .floor = 1e-2F, .decay = 0});
    };
    run_lesson(lesson, room, batch, step, [&] { return trainer.error(); });
    return trainer.policy();
}

}  // namespace outflank::trainer
