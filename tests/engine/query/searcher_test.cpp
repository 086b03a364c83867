#include "engine/query/searcher.hpp"

#include <latch>

#include "engine/base/parallel.hpp"
#include "engine/book/repertoire.hpp"
#include "engine/player/levels.hpp"
#include "engine/player/roles.hpp"
#include "engine/query/job.hpp"
#include "engine/records/transcript.hpp"
#include "engine/strategy/registry.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

Game example_after(std::size_t plies) {
    return parse_position(example_moves.substr(0, 2 * plies));
}

std::vector<Player> varied_players() {
    std::vector<Player> players{{.limits = {.depth = 5}},
                                {.limits = {.depth = 6}, .book = {.is_on = false}},
                                {.strategy = {.name = "pointy"}, .limits = {.depth = 4}},
                                {.strategy = {.name = "vega"}},
                                {.strategy = {.name = "random"}},
                                {}};
    apply_level(players.back(), 2);
    return players;
}

std::string summary_of(const SearchResult& result) {
    return fmt::format("{} {} {}", to_string(result.moves.at(0).move), result.moves.at(0).score,
                       result.nodes);
}

TEST_CASE("searchers that work at once answer as each does alone") {
    const std::vector<Player> players = varied_players();
    const auto answer_of = [&](Searcher& searcher, std::size_t caller, std::size_t plies) {
        // The last position is solved on two threads. Its nodes vary, but its score does not.
        const bool is_last = plies == 50;
        searcher.set_resources({.threads = is_last ? 2 : 1, .hash_mebibytes = caller == 0 ? 1 : 64});
        searcher.new_game(plies);
        const Position position = example_after(plies).position();
        if (!is_last) return summary_of(searcher.answer(move_query(position, players[caller])));
        const Player solver = as_solver(players[caller], ScoreKind::exact);
        return fmt::to_string(searcher.answer({.position = position, .player = solver}).moves.at(0).score);
    };
    std::vector<Searcher> searchers(players.size());
    for (std::size_t plies = 2; plies <= 50; plies += 6) {
        std::vector<std::string> answers(players.size());
        std::latch all_ready(std::ssize(players));
        parallel_for(players.size(), static_cast<int>(players.size()),
                     [&](std::size_t caller, int /*thread*/) {
                         all_ready.arrive_and_wait();
                         answers[caller] = answer_of(searchers[caller], caller, plies);
                     });
        for (std::size_t caller = 0; caller < players.size(); ++caller) {
            Searcher alone;
            CHECK(answers[caller] == answer_of(alone, caller, plies));
        }
    }
}

TEST_CASE("a job's answer does not depend on the jobs that its searcher ran before") {
    Searcher used;
    for (const Operation operation : {Operation::move, Operation::hint}) {
        for (const Player& player : varied_players()) {
            const AnalysisJob job{
                .operation = operation,
                .game = example_after(20),
                .players = std::make_shared<ByColour<Player>>(ByColour<Player>{player, player}),
                .seed = 7};
            Searcher fresh;
            const std::string expected = summary_of(run_job(fresh, job).result);
            for (int run = 0; run < 2; ++run) CHECK(summary_of(run_job(used, job).result) == expected);
        }
    }
}

TEST_CASE("every player keeps to the moves that a query allows, in its book and in its repertoire too") {
    std::vector<Player> players{
        {.limits = {.depth = 2}, .practice = {.repertoire = std::make_shared<Repertoire>("f5d6c3")}}};
    for (const std::string& name : strategy_names()) {
        const bool is_formula = name == "formula" || name == "evolved";
        players.push_back(
            {.strategy = with_strategy({}, is_formula ? "formula:x" : name), .limits = {.depth = 2}});
    }
    Searcher searcher({.hash_mebibytes = 1});
    const Position position = example_after(2).position();
    for (const Player& player : players) {
        CAPTURE(player.strategy.name);
        for (const Square excluded : Squares(position.board.moves())) {
            const Query query{
                .position = position, .player = player, .move_count = all_moves, .among = ~bit(excluded)};
            const std::vector<RatedMove> rated = searcher.answer(query).moves;
            CHECK(std::ssize(rated) == count(position.board.moves()) - 1);
            CHECK(std::ranges::count(rated, excluded, &RatedMove::move) == 0);
        }
        for (const Square only : Squares(position.board.moves())) {
            for (const Purpose purpose : {Purpose::play, Purpose::analyse}) {
                const Query query{
                    .position = position, .player = player, .purpose = purpose, .among = bit(only)};
                CHECK(searcher.answer(query).moves.at(0).move == only);
            }
        }
        CHECK_THROWS_WITH(std::ignore = searcher.answer({.position = position, .player = player, .among = 1}),
                          Contains("none of the moves"));
    }
}

TEST_CASE("a searcher keeps its table until a new game, or until the table changes size") {
    const Player player{.limits = {.depth = 8}, .book = {.is_on = false}};
    const Query query{.position = example_after(20).position(), .player = player};
    Searcher searcher;
    const std::uint64_t from_nothing = searcher.answer(query).nodes;
    searcher.set_resources({});
    CHECK(searcher.answer(query).nodes < from_nothing);
    searcher.new_game();
    CHECK(searcher.answer(query).nodes == from_nothing);
    searcher.set_resources({.hash_mebibytes = 32});
    CHECK(searcher.answer(query).nodes == from_nothing);
}

}  // namespace
}  // namespace outflank::test
