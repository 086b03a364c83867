#include "protocol/coach/sentences.hpp"

#include <utility>

#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

Square named(std::string_view name) {
    return to_move(name).value();
}

/// Black has played b2, which is 14 discs worse than c4.
coach::Explanation mistake(std::vector<coach::Reason> reasons, std::vector<coach::Reason> for_best = {}) {
    return {.position = {},
            .played = {.move = named("b2"), .score = -10.2, .pv = {named("a1")}},
            .best = {.move = named("c4"), .score = 4},
            .reasons = std::move(reasons),
            .reasons_for_best = std::move(for_best)};
}

}  // namespace

TEST_CASE("each reason's sentence has its facts, and gives them to the right side") {
    using namespace coach;
    const Square a1 = named("a1");
    const Square b2 = named("b2");
    const Square c4 = named("c4");
    const Bitboard three = bit(a1) | bit(b2) | bit(c4);
    const std::vector<std::pair<Reason, std::string>> cases{
        {OnlyMove{}, "is the only legal move"},
        {AllAlike{}, "is the same as every other move here, by symmetry"},
        {WipeOut{Colour::black, {b2}}, "wins every disc in the best line, b2"},
        {WipeOut{Colour::white, {b2, a1}}, "loses every disc in the best line, b2 a1"},
        {TakesCorner{}, "takes a corner, which can never be flipped"},
        {OffersCorner{a1}, "lets White take the corner a1"},
        {GuardsCorner{a1}, "keeps White out of the corner a1 for now"},
        {CornerInLine{Colour::black, {b2, c4, a1}}, "wins the corner a1 in the best line, b2 c4 a1"},
        {CornerInLine{Colour::white, {b2, a1}}, "loses the corner a1 in the best line, b2 a1"},
        {NextToCorner{a1}, "puts a disc next to the empty corner a1"},
        {WinsStableDiscs{three}, "wins 3 stable discs: no move can flip them"},
        {YieldsStableDiscs{a1, three}, "lets White win 3 stable discs with a1"},
        {ForcesPass{}, "forces White to pass"},
        {OpponentMobility{1, c4, 6}, "leaves White 1 move, where c4 would leave 6"},
        {OwnMobility{a1, 2}, "leaves you only 2 moves after the best reply, a1"},
        {OwnMobility{a1, 0}, "leaves you no move after the best reply, a1"},
        {Frontier{9, c4, 5}, "leaves you 9 discs next to empty squares, where c4 would leave 5"},
        {LastInRegion{Colour::black, bit(b2)}, "takes the last move in its region"},
        {LastInRegion{Colour::white, bit(a1)}, "leaves the isolated square a1 to White, in the best line"},
        {LastInRegion{Colour::white, bit(a1) | bit(b2)},
         "gives White the last move in the region a1 b2, in the best line"},
    };
    for (const auto& each : cases) {
        const std::string sentence = describe_reasons(mistake({each.first}), Colour::black).front();
        CHECK(sentence == "It " + each.second + ".");
    }
}

TEST_CASE("a mistake gets its cost, at most two reasons, and the better move") {
    using namespace coach;
    const Explanation explanation =
        mistake({OffersCorner{named("a1")}, OwnMobility{named("a1"), 2}, Frontier{9, named("c4"), 5}},
                {ForcesPass{}});
    CHECK(describe(explanation, std::nullopt) ==
          "b2 is a mistake that costs about 14 discs.\nIt lets White take the corner a1.\n"
          "It also leaves Black only 2 moves after the best reply, a1.\nBetter is c4, which forces White to "
          "pass.");
}

TEST_CASE("a move with no reason gets its best line, and no guess") {
    CHECK(coach::describe(mistake({}), std::nullopt) ==
          "b2 is a mistake that costs about 14 discs.\n"
          "No simple reason stands out. Best play goes on a1.\nBetter is c4.");
}

TEST_CASE("an outlook has a unit, and claims no more than the search has proven") {
    const auto outlook = [](double score, ScoreKind kind, Colour mover) {
        return coach::describe_outlook({.score = score, .kind = kind}, mover, Colour::black);
    };
    CHECK(outlook(-1.68, ScoreKind::estimate, Colour::black) == "you end about 2 discs behind");
    CHECK(outlook(1.2, ScoreKind::book, Colour::white) == "White ends about 1 disc ahead");
    CHECK(outlook(12, ScoreKind::exact, Colour::black) == "you end 12 discs ahead");
    CHECK(outlook(2, ScoreKind::wld, Colour::white) == "White wins");
    CHECK(outlook(0.3, ScoreKind::estimate, Colour::black) == "the game is even");
    CHECK(outlook(0, ScoreKind::exact, Colour::black) == "the game is a draw");
}

}  // namespace outflank::test
