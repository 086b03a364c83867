#include "engine/query/searcher.hpp"

#include <deque>
#include <latch>
#include <set>

#include "engine/base/parallel.hpp"
#include "engine/player/levels.hpp"
#include "engine/player/roles.hpp"
#include "engine/query/job.hpp"
#include "engine/records/transcript.hpp"
#include "engine/search/search_pool.hpp"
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

TEST_CASE("searchers that work at once on one small pool answer as each does alone") {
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
    const auto pool = std::make_shared<SearchPool>(2);
    std::deque<Searcher> sharing;
    while (sharing.size() < players.size()) sharing.emplace_back(Resources{}, pool);
    for (std::size_t plies = 2; plies <= 50; plies += 6) {
        std::vector<std::string> answers(players.size());
        std::latch all_ready(std::ssize(players));
        parallel_for(players.size(), static_cast<int>(players.size()),
                     [&](std::size_t caller, int /*thread*/) {
                         all_ready.arrive_and_wait();
                         answers[caller] = answer_of(sharing[caller], caller, plies);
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

TEST_CASE("a searcher keeps its table until another needs the search, and never sees the other's") {
    const auto pool = std::make_shared<SearchPool>(1);
    const Player player{.limits = {.depth = 8}, .book = {.is_on = false}};
    const Query query{.position = example_after(20).position(), .player = player};
    Searcher first({}, pool);
    Searcher second({}, pool);
    const std::uint64_t from_nothing = first.answer(query).nodes;
    CHECK(first.answer(query).nodes < from_nothing);
    CHECK(second.answer(query).nodes == from_nothing);
    CHECK(first.answer(query).nodes == from_nothing);
}

TEST_CASE("a pool never holds more searches than its capacity, and a failed job gives its own back") {
    const auto pool = std::make_shared<SearchPool>(2);
    std::deque<PooledSearch> users;
    std::set<const Search*> leased;
    for (int i = 0; i < 5; ++i) {
        users.emplace_back(pool, embedded_weights(Model::network), SearchResources{.hash_mebibytes = 1});
        // The third lease would wait for ever if the failed ones had kept their searches.
        CHECK_THROWS(users.back().lease([&](Search& search) {
            leased.insert(&search);
            throw Error("failed");
        }));
    }
    CHECK(leased.size() == 2);
}

}  // namespace
}  // namespace outflank::test
