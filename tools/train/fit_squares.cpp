#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "engine/eval/measures.hpp"
#include "tools/train/fit.hpp"

namespace outflank {
namespace {

/// Squares that mirror each other share a weight, which leaves ten kinds.
constexpr SquareTable kinds = square_table({});
constexpr std::size_t square_kinds = kinds.size();

/// Least squares for one move number. The last unknown is the worth of having the move.
class NormalEquations {
public:
    using Row = std::array<double, square_kinds + 1>;

    void add(const Sample& sample) {
        Row inputs{};
        for (std::size_t i = 0; i < square_kinds; ++i)
            inputs[i] = count(sample.board.player & kinds[i].squares) -
                        count(sample.board.opponent & kinds[i].squares);
        inputs.back() = 1;
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            targets_[i] += inputs[i] * sample.label.value;
            for (std::size_t j = 0; j < inputs.size(); ++j) products_[i][j] += inputs[i] * inputs[j];
        }
    }

    /// By Gauss-Seidel. The ridge holds near zero the weight of a square that is seldom filled so early.
    [[nodiscard]] Row solve() const {
        constexpr double ridge = 10;
        Row weights{};
        for (int sweep = 0; sweep < 500; ++sweep) {
            for (std::size_t i = 0; i < weights.size(); ++i) {
                double rest = targets_[i];
                for (std::size_t j = 0; j < weights.size(); ++j)
                    rest -= j == i ? 0 : products_[i][j] * weights[j];
                weights[i] = rest / (products_[i][i] + ridge);
            }
        }
        return weights;
    }

private:
    std::array<Row, square_kinds + 1> products_{};
    Row targets_{};
};

}  // namespace

SquareWeights fit_squares(const Corpus& corpus) {
    SquareWeights weights{.record = fmt::format("fit squares: {} games, {} positions, lambda {}\n",
                                                corpus.game_count(), corpus.size(), corpus.lambda())};
    std::vector<NormalEquations> by_empties(weights.values.size());
    Random random(1);
    corpus.run_epoch(random, [&](std::span<const Sample> lot, double /*from*/, double /*to*/) {
        for (const Sample& sample : lot)
            by_empties[static_cast<std::size_t>(sample.board.empty_count())].add(sample);
    });
    for (std::size_t empties = 0; empties < by_empties.size(); ++empties) {
        const NormalEquations::Row fitted = by_empties[empties].solve();
        // The games stop short of the last moves, where every disc simply counts.
        const bool is_last = fitted == NormalEquations::Row{};
        for (std::size_t i = 0; i < square_kinds; ++i) {
            const auto weight = static_cast<std::int16_t>(
                std::lround(is_last ? steps_per_disc : std::clamp(fitted[i], -32767.0, 32767.0)));
            for (const Square square : Squares(kinds[i].squares))
                weights.values[empties][index(square)] = weight;
        }
    }
    return weights;
}

}  // namespace outflank
