#include "tools/train/calibrate.hpp"

#include <cmath>
#include <numbers>

#include "engine/base/error.hpp"
#include "engine/base/random.hpp"
#include "engine/eval/evaluate.hpp"
#include "engine/search/batch_search.hpp"
#include "tools/train/least_squares.hpp"

namespace outflank {
namespace {

/// ProbCut is asked about close positions. Lopsided ones have larger errors, and would mislead the fit.
constexpr Score widest_label = to_score(Discs{24});
constexpr int fewest_empties = 10;
constexpr int most_empties = 54;

struct Disagreement {
    ErrorModel::Pair pair;
    double discs;
};

std::vector<Disagreement> compare_depths(Search& search, const Weights& weights, Board board, int deepest) {
    const int empties = board.empty_count();
    const auto score = [&](const Limits& limits) {
        return search.run({.board = board, .limits = limits, .purpose = Purpose::play}).moves.front().score;
    };
    std::vector<double> by_depth{in_discs(
        std::visit([&](const auto& evaluation) { return static_score(evaluation, IndexedBoard(board)); },
                   weights.evaluation))};
    std::vector<Disagreement> found;
    const auto compare = [&](int deep, double deep_score) {
        for (int shallow = 0; shallow <= deep / 2 && shallow < std::ssize(by_depth); ++shallow) {
            found.push_back(
                {{empties, shallow, deep}, deep_score - by_depth[static_cast<std::size_t>(shallow)]});
        }
    };
    for (int depth = 1; depth <= std::min(deepest, empties - 4); ++depth) {
        by_depth.push_back(score({.depth = depth, .exact_empties = 0, .wld_empties = 0}));
        if (depth >= 2) compare(depth, by_depth.back());
    }
    if (empties <= 2 * deepest) compare(empties, score({}));
    return found;
}

/// Fisher scoring for the log of a normal deviation, from the mean absolute error, which outliers sway less.
ErrorModel fit_errors(const std::vector<Disagreement>& found) {
    constexpr int rounds = 30;
    constexpr double ridge = 0.1;  // Keeps a term that the data never varies where it is.
    const double deviation_per_mean = std::sqrt(std::numbers::pi / 2);
    ErrorModel model;
    for (int round = 0; round < rounds; ++round) {
        LeastSquares surprises(ErrorModel::term_count);
        for (const auto& [pair, discs] : found) {
            surprises.add(pair.terms(), deviation_per_mean * std::abs(discs) / model.deviation(pair) - 1);
        }
        const std::vector<double> step = surprises.solve(ridge);
        for (std::size_t i = 0; i < step.size(); ++i) model.factors[i] += step[i] / 2;
    }
    return model;
}

}  // namespace

ErrorModel calibrate(const std::shared_ptr<const Weights>& weights, std::span<const Sample> samples,
                     const CalibrationOptions& options) {
    std::vector<Board> boards;
    for (const Sample& sample : samples) {
        const int empties = sample.board.empty_count();
        const bool is_close = sample.label < widest_label && sample.label > -widest_label;
        if (is_close && empties >= fewest_empties && empties <= most_empties) boards.push_back(sample.board);
    }
    if (boards.empty()) throw Error("there are too few games to calibrate on");
    Random(options.seed).shuffle(boards);
    boards.resize(std::min(boards.size(), static_cast<std::size_t>(options.positions)));

    std::vector<std::vector<Disagreement>> by_board(boards.size());
    const auto compare = [&](std::size_t i, Search& search) {
        by_board[i] = compare_depths(search, *weights, boards[i], options.depth);
    };
    BatchSearch(weights, options.threads).for_each(boards.size(), compare, options.on_progress);
    std::vector<Disagreement> found;
    for (const auto& some : by_board) found.insert(found.end(), some.begin(), some.end());

    return fit_errors(found);
}

}  // namespace outflank
