#include <cmath>

#include "engine/formula/formula_text.hpp"
#include "engine/formula/scorer.hpp"
#include "engine/formula/simplify.hpp"
#include "tests/support/support.hpp"
#include "tools/evolve/breeding.hpp"

namespace outflank::test {
namespace {

double first_score(std::string_view formula, std::string_view position) {
    Random random(1);
    const Board board = board_of(position);
    return FormulaScorer(parse_formula(formula)).scores(board, board.moves(), random).front();
}

/// One move at a time, straight from the tree.
double plain_value(Subtree tree, Board after, Square move) {
    const Gene root = tree.front();
    if (root.symbol == Symbol::constant) return root.value;
    if (!root.is_operation()) {
        const std::array variables{count(after.opponent), count(after.player), column_of(move) + 1,
                                   row_of(move) + 1};
        return variables.at(static_cast<std::size_t>(root.symbol));
    }
    double value = 0;
    operate(root.symbol, plain_value(left_of(tree), after, move), plain_value(right_of(tree), after, move),
            value);
    return value;
}

TEST_CASE("the terminals describe the board after the move, from the formula's own side") {
    // White's first move here is f4.
    CHECK(first_score("black*1000 + white*100 + x*10 + y", "f5") == 3364);
    CHECK(first_score("10/(white+y)", "") == 2.5);
    CHECK(first_score("x/(y-y) - -2", "") == 3);
    CHECK(first_score("next_board_value", "") == 3);
    const std::string corner = "-OOX" + std::string(52, '-') + "O-O---O- X";
    CHECK(first_score("black_corners*100 + black_near_corners*10 + black_edges", corner) == 112);
    CHECK(first_score("white_corners*100 + white_near_corners*10 + white_edges", corner) == 111);
}

TEST_CASE("a bad formula is refused with the position") {
    CHECK_THROWS_WITH(std::ignore = parse_formula("10/(white+"),
                      Contains("position 11: expected a terminal"));
    CHECK_THROWS_WITH(std::ignore = parse_formula("x + blak"), Contains("position 5"));
    CHECK_THROWS_WITH(std::ignore = parse_formula("(x y)"), Contains("position 4: expected ')'"));
    CHECK_THROWS_WITH(std::ignore = parse_formula("1e999"), Contains("position 1"));
    CHECK_THROWS_WITH(std::ignore = parse_formula(std::string(100'000, '(')),
                      Contains("nested more than 200"));
    std::string wide = "x";
    for (int i = 0; i < 12; ++i) wide = fmt::format("({0}+{0})", wide);
    CHECK_THROWS_WITH(std::ignore = parse_formula(wide), Contains("more than 5000 nodes"));
}

TEST_CASE("vector lanes, text and simplifying all keep a formula's scores to the last bit") {
    Random random(21);
    std::size_t saved_nodes = 0;
    for (int i = 0; i < 1500; ++i) {
        const char* terminals = i % 3 == 0 ? "general" : "x,white,0,1,-0.1,1e300";
        const Formula formula = random_formula(random.between(0, 40), parse_terminals(terminals), random);
        const Formula simple = parse_formula(format_formula(simplified(formula)));
        REQUIRE(parse_formula(format_formula(formula)) == formula);
        saved_nodes += formula.size() - simple.size();
        const Board board = random_board(random, random.between(5, 55));
        FormulaScorer whole(formula);
        FormulaScorer shortened(simple);
        const std::span<const double> scores = whole.scores(board, board.moves(), random);
        const std::span<const double> simple_scores = shortened.scores(board, board.moves(), random);
        for (std::size_t n = 0; n < scores.size(); ++n) {
            const Square move = nth_square(board.moves(), static_cast<int>(n));
            const double expected = plain_value(formula, board.after(move), move);
            for (const double score : {scores[n], simple_scores[n]})
                REQUIRE((score == expected || (std::isnan(score) && std::isnan(expected))));
        }
    }
    CHECK(saved_nodes > 10'000);
    CHECK(format_formula(simplified(parse_formula("(x-x)*y + 10/10*white + 10*10"))) == "white+100");
}

TEST_CASE("breeding keeps to the limits, and keeps the elite") {
    for (const Selection selection : {Selection::tournament, Selection::proportional}) {
        const Breeding breeding{.terminals = parse_terminals("domain"),
                                .population = 60,
                                .selection = selection,
                                .tournament_size = 3,
                                .elite = 2,
                                .crossover = 0.9,
                                .mutation = 0.5,
                                .creation_depth = 6,
                                .most_depth = 7,
                                .most_nodes = 40};
        Random random(22);
        std::vector<Formula> formulas = first_generation(breeding, random);
        std::size_t total_nodes = 0;
        for (int generation = 0; generation < 20; ++generation) {
            std::vector<Individual> ranked;
            total_nodes = 0;
            for (const Formula& formula : formulas) {
                REQUIRE(first_subtree(formula).size() == formula.size());
                REQUIRE(formula.size() <= 40);
                REQUIRE(depth_of(formula) <= 7);
                ranked.push_back({formula, 40 - std::ssize(formula)});
                total_nodes += formula.size();
            }
            std::ranges::stable_sort(ranked, {}, &Individual::fitness);
            formulas = next_generation(ranked, breeding, random);
            REQUIRE(formulas[1] == ranked[1].formula);
        }
        // Size was all that counted.
        CHECK(total_nodes > 25 * formulas.size());
    }
}

}  // namespace
}  // namespace outflank::test
