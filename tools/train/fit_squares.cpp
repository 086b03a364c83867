#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "engine/eval/measures.hpp"
#include "tools/train/fit.hpp"
#include "tools/train/least_squares.hpp"

namespace outflank {
namespace {

/// Squares that mirror each other share a weight, which leaves ten kinds.
constexpr SquareTable kinds = square_table({});
constexpr std::size_t square_kinds = kinds.size();

/// The last input is the value of having the move.
std::array<double, square_kinds + 1> inputs_of(Board board) {
    std::array<double, square_kinds + 1> inputs{};
    for (std::size_t i = 0; i < square_kinds; ++i)
        inputs[i] = count(board.player & kinds[i].squares) - count(board.opponent & kinds[i].squares);
    inputs.back() = 1;
    return inputs;
}

/// The ridge holds near zero the weight of a square that is seldom filled so early in a game.
constexpr double squares_ridge = 10;

}  // namespace

SquareWeights fit_squares(const Corpus& corpus) {
    SquareWeights weights{.record = fmt::format("fit squares: {} games, {} positions, lambda {}\n",
                                                corpus.games().size(), corpus.size(), corpus.lambda())};
    std::vector<LeastSquares> by_empties(weights.values.size(), LeastSquares(square_kinds + 1));
    Random random(1);
    corpus.run_epoch(random, [&](std::span<const Sample> lot, double /*from*/, double /*to*/) {
        for (const Sample& sample : lot)
            by_empties[static_cast<std::size_t>(sample.board.empty_count())].add(inputs_of(sample.board),
                                                                                 sample.label.value);
    });
    for (std::size_t empties = 0; empties < by_empties.size(); ++empties) {
        const std::vector<double> fitted = by_empties[empties].solve(squares_ridge);
        // The games stop short of the last moves, where every disc simply counts.
        const bool is_last = fitted == std::vector<double>(fitted.size());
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
