#include "engine/analysis/summary.hpp"

#include "engine/records/transcript.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

/// A review of the example game in which Black's only loss is at one ply, and Black ends so far behind.
GameReview review_with(std::size_t at, double best, double played, double last_value) {
    const Game game = parse_position(example_moves);
    GameReview review{.plies = {}, .last_value = last_value};
    for (std::size_t ply = 0; ply < game.plies().size(); ++ply) {
        const Move move = game.plies()[ply].move;
        review.plies.push_back({.ply = ply,
                                .number = game.move_number(ply),
                                .position = game.position_before(ply),
                                .played = {.move = move, .score = ply == at ? played : 0},
                                .best = {.move = move, .score = ply == at ? best : 0}});
    }
    return review;
}

TEST_CASE("the game turns at a real mistake, or nowhere") {
    CHECK(review_with(10, 3, -4, -8).turning_point().value().number == 11);
    CHECK(review_with(10, -0.1, -12, -8).turning_point());
    CHECK_FALSE(review_with(10, 0.05, -0.05, -8).turning_point());
    CHECK_FALSE(review_with(10, 0.2, -1.2, -8).turning_point());
    CHECK_FALSE(review_with(10, -6, -12, -8).turning_point());
    CHECK_FALSE(review_with(10, 3, -4, -0.3).turning_point());
}

TEST_CASE("a summary has each player's losses by phase, and their worst moves") {
    Game game = parse_position(example_moves);
    game.info.names = {"Ann", "Ben"};
    ReviewSummary summary;
    std::size_t number = 0;
    for (const auto& [ply, loss] : {std::pair{18U, 3}, {20U, 9}, {38U, 1}, {40U, 5}, {42U, 4}})
        summary.add(++number, game, review_with(ply, loss, 0, 0));
    const PlayerSummary& ann = summary.players().at(0);
    CHECK(ann.games == 5);
    CHECK(ann.lost == PhaseLosses{3, 10, 9});
    REQUIRE(ann.worst.size() == 3);
    CHECK((ann.worst[0].game == 2 && ann.worst[1].game == 4 && ann.worst[2].game == 5));
    CHECK(summary.players().at(1).worst.empty());
}

}  // namespace
}  // namespace outflank::test
