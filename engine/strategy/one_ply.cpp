#include "engine/strategy/one_ply.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/error.hpp"
#include "engine/data/embedded.hpp"
#include "engine/eval/square_weights.hpp"
#include "engine/formula/formula_text.hpp"
#include "engine/formula/scorer.hpp"

namespace outflank {
namespace {

/// `scores` has one score for each of the request's candidates, in order from a1 to h8.
SearchResult rank_scores(const SearchRequest& request, std::span<const double> scores) {
    if (scores.empty()) return {.moves = {{.move = Move::pass, .depth = 1}}};
    SearchResult result{.moves = {}, .nodes = scores.size()};
    for (const Square move : Squares(request.candidates())) {
        const double score = scores[result.moves.size()];
        result.moves.push_back({.move = move, .score = std::isnan(score) ? -HUGE_VAL : score, .depth = 1});
    }
    std::ranges::stable_sort(result.moves, std::greater{}, &RatedMove::score);
    result.moves.resize(std::min(scores.size(), static_cast<std::size_t>(request.move_count)));
    // The protocols have no way to write a huge number.
    constexpr double largest_shown = 999'999'999;
    for (RatedMove& rated : result.moves)
        rated.score = std::clamp(rated.score, -largest_shown, largest_shown);
    return result;
}

class FormulaStrategy final : public Strategy {
public:
    explicit FormulaStrategy(const Formula& formula) : scorer_(formula) {}

    SearchResult choose(const SearchRequest& request) override {
        return rank_scores(request, scorer_.scores(request.board, request.candidates(), random()));
    }

private:
    FormulaScorer scorer_;
};

class SquaresStrategy final : public Strategy {
public:
    explicit SquaresStrategy(SquareWeights weights) : weights_(std::move(weights)) {}

    SearchResult choose(const SearchRequest& request) override {
        scores_.clear();
        for (const Square move : Squares(request.candidates()))
            scores_.push_back(in_discs(-weights_.evaluate(request.board.after(move))));
        return rank_scores(request, scores_);
    }

private:
    SquareWeights weights_;
    std::vector<double> scores_;
};

/// The name gets the file's full path, so that saved settings work from any folder.
void name_file(StrategyOptions& options, std::string_view kind, std::string_view file) {
    options.name = fmt::format("{}:{}", kind, std::filesystem::absolute(file).string());
}

}  // namespace

void read_formula(StrategyOptions& options, std::string_view text) {
    options.formula =
        std::make_shared<const Formula>(at_place("formula", [&] { return parse_formula(text); }));
    options.name = fmt::format("formula:{}", text);
}

void read_evolved(StrategyOptions& options, std::string_view file) {
    if (file.empty()) throw Error("name a file, as in evolved:best.txt");
    options.formula = std::make_shared<const Formula>(load_formula(file));
    name_file(options, "evolved", file);
}

void read_squares(StrategyOptions& options, std::string_view file) {
    if (file.empty()) return;
    options.squares = std::make_shared<const SquareWeights>(SquareWeights::load(file));
    name_file(options, "squares", file);
}

std::unique_ptr<Strategy> make_formula(const StrategyOptions& options) {
    return std::make_unique<FormulaStrategy>(*options.formula);
}

std::unique_ptr<Strategy> make_squares(const StrategyOptions& options) {
    return std::make_unique<SquaresStrategy>(
        options.squares ? *options.squares : SquareWeights::decode(embedded::squares_weights()));
}

}  // namespace outflank
