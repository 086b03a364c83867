#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "engine/eval/evaluate.hpp"
#include "engine/eval/policy/rater.hpp"
#include "tests/tools/train/support.hpp"
#include "tools/train/learning/network_trainer.hpp"
#include "tools/train/learning/policy_trainer.hpp"
#include "tools/train/network/conversion.hpp"

namespace outflank::test {
namespace {

using namespace trainer;

/// With so high a floor and no momentum, Adam takes a plain step of `plain_rate` times the gradient.
constexpr float plain_rate = 1e-4F;
constexpr AdamStep plain_step{
    .number = 1, .rate = plain_rate * 1e6F, .inertia = 0, .floor = 1e12F, .decay = 0};

/// The weights before a plain step, and the gradient that the step showed.
struct Stepped {
    explicit Stepped(std::span<Block> of) : values(of), before(of.begin(), of.end()) {}

    /// Puts the weights back.
    void take_gradient() {
        for (std::size_t i = 0; i < values.size(); ++i)
            gradient.push_back((before[i] - values[i]) * (1 / plain_rate));
        std::ranges::copy(before, values.begin());
    }

    /// Compares the gradient with central differences, for some of the weights with a clear one in `blocks`.
    void check(std::size_t first_block, std::size_t blocks, float step,
               const std::function<double(std::size_t block)>& loss) const {
        Random random(first_block);
        int checked = 0;
        for (int attempt = 0; attempt < 100'000 && checked < 3; ++attempt) {
            const std::size_t block = first_block + random.below(blocks);
            const std::size_t lane = random.below(block_size);
            const double expected = gradient[block][lane];
            if (std::abs(expected) < 0.3) continue;
            const auto loss_at = [&](float shift) {
                values[block][lane] = before[block][lane] + shift;
                return loss(block);
            };
            const double slope = (loss_at(step) - loss_at(-step)) / (2 * step);
            loss_at(0);
            REQUIRE(slope == doctest::Approx(expected).epsilon(0.04));
            ++checked;
        }
        CHECK(checked == 3);
    }

    std::span<Block> values;
    std::vector<Block> before;
    std::vector<Block> gradient;
};

void round_all(RowParameters& rows) {
    for (std::size_t i = 0; i < rows.values.size(); ++i) rows.values[i].round_into(rows.rounded[i]);
}

TEST_CASE("the network's gradient matches finite differences" * doctest::test_suite("heavy")) {
    DrawnBatch drawn;
    const Batch& batch = drawn.batch;
    FloatNetwork network = small_network(drawn.device, 2);
    Stepped rows(network.rows.values.items());
    Stepped heads(network.heads.values.items());
    NetworkTrainer(drawn.device, network, batch).step(plain_step, plain_step);
    rows.take_gradient();
    heads.take_gradient();
    network.settle();

    ForwardPass pass(drawn.device, network, batch.size());
    Buffer<float> scores(drawn.device, batch.size());
    const auto loss = [&] {
        pass.run(batch.boards.items(), scores.items());
        double total = 0;
        for (std::size_t i = 0; i < batch.size(); ++i) {
            const double error = std::abs(scores[i] - batch.targets[i].score) / NetworkHead::unit_discs;
            const double near = std::min<double>(error, largest_slope);
            if (batch.targets[i].counts) total += near * (error - near / 2);
        }
        return total;
    };
    const HeadLayout& layout = network.layout;
    for (const RowGroup& group : network.features.groups()) {
        rows.check(group.first_row * layout.row_blocks(), group.rows * layout.row_blocks(),
                   1.0F / NetworkRow::one, [&](std::size_t block) {
                       network.rows.values[block].round_into(network.rows.rounded[block]);
                       return loss();
                   });
    }
    const std::array parts{layout.weights_of(0), layout.weights_of(1), layout.direct(), layout.hidden_bias(),
                           layout.output(),      layout.output_bias(), layout.size()};
    for (const std::size_t stage : {std::size_t{1}, std::size_t{7}}) {
        for (std::size_t part = 0; part + 1 < parts.size(); ++part) {
            heads.check(stage * layout.size() + parts[part], parts[part + 1] - parts[part], 1e-3F,
                        [&](std::size_t block) {
                            network.heads.rounded[block] = network.heads.values[block];
                            return loss();
                        });
        }
    }
}

/// A policy that has taken a few steps, so that no weight is zero.
struct StartedPolicy : DrawnBatch {
    StartedPolicy() {
        device.run(batch.size(),
                   ShareByGame{batch.boards.items(), batch.targets.items(), policy.shares.items()});
        for (std::uint32_t number = 1; number <= 2; ++number) {
            const AdamStep step{.number = number, .rate = 0.01F, .inertia = 0, .floor = 0.05F, .decay = 0};
            policy.step(step, step);
        }
    }

    PolicyTrainer policy{device, batch};
};

TEST_CASE("the policy's gradient matches finite differences" * doctest::test_suite("heavy")) {
    StartedPolicy started;
    PolicyTrainer& policy = started.policy;
    Stepped rows(policy.rows.values.items());
    Stepped heads(policy.heads.values.items());
    AdamStep step = plain_step;
    step.number = 3;
    policy.step(step, step);
    rows.take_gradient();
    heads.take_gradient();
    round_all(policy.rows);
    std::ranges::copy(policy.heads.values.items(), policy.heads.rounded.data());

    const auto samples =
        static_cast<double>(std::ranges::count_if(started.batch.targets.items(), &Target::counts));
    for (const RowGroup& group : policy.features.groups().first(shapes.size())) {
        rows.check(group.first_row, group.rows, 1.0F / NetworkRow::one, [&](std::size_t block) {
            policy.rows.values[block].round_into(policy.rows.rounded[block]);
            return samples * policy.measure();
        });
    }
    for (const std::size_t part : {PolicyLayout::by_kind, PolicyLayout::by_replies}) {
        heads.check(6 * PolicyLayout::size + part, 1, 0.01F, [&](std::size_t block) {
            policy.heads.rounded[block] = policy.heads.values[block];
            return samples * policy.measure();
        });
    }
}

TEST_CASE("the engine rates moves as the policy's trainer does") {
    StartedPolicy started;
    const Policy policy = started.policy.policy();
    const double in_engine = started.batch.mean_of([&](std::size_t i) {
        const Board board = started.batch.boards[i];
        const MoveRatings rated = rate_moves(policy, IndexedBoard(board), board.moves());
        double total = 0;
        for (const Square move : Squares(board.moves()))
            total += std::exp(static_cast<double>(rated.of(move, board.moves())) / rating_one);
        return std::log(total) -
               static_cast<double>(rated.of(started.batch.targets[i].best, board.moves())) / rating_one;
    });
    const double blank = started.batch.mean_of(
        [&](std::size_t i) { return std::log(count(started.batch.boards[i].moves())); });
    CHECK(in_engine < blank / 2);
    CHECK(std::abs(in_engine - started.policy.measure()) < 0.005);
}

/// At each stage, the mean absolute difference must be under 0.02 discs.
void check_scores_agree(DrawnBatch& drawn, const FloatNetwork& trained, const Network& engine) {
    std::vector<Sample> samples;
    for (const Board board : drawn.batch.boards.items()) {
        if (board.moves() != 0) samples.push_back({board, {}});
    }
    const std::vector<float> scores = scores_of(drawn.device, trained, samples);
    std::array<double, stage_count> differences{};
    std::array<int, stage_count> counts{};
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const Board board = samples[i].board;
        differences[stage_of(board)] +=
            std::abs(scores[i] - in_discs(engine.evaluate(IndexedBoard(board), Mobility::of(board))));
        ++counts[stage_of(board)];
    }
    for (std::size_t stage = 0; stage < stage_count; ++stage) {
        CAPTURE(stage);
        REQUIRE(counts[stage] > 20);
        CHECK(differences[stage] / counts[stage] < 0.02);
    }
}

TEST_CASE("the trainer's scores are the engine's at every stage, before and after a lesson" *
          doctest::test_suite("heavy")) {
    DrawnBatch drawn;
    const auto& shipped = std::get<Network>(embedded_weights(Model::network)->evaluation);
    FloatNetwork network = to_float_network(drawn.device, shipped);
    check_scores_agree(drawn, network, shipped);

    const std::vector<Sample> start{{start_board, {}}};
    const std::vector<float> before = scores_of(drawn.device, network, start);
    teach_network(network, {.games = 64, .epochs = 5},
                  {.device = drawn.device, .games = drawn.games, .seed = 1});
    REQUIRE(scores_of(drawn.device, network, start) != before);
    check_scores_agree(drawn, network, to_engine_network(network));
}

}  // namespace
}  // namespace outflank::test
