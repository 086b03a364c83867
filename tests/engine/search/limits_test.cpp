#include <filesystem>
#include <iterator>

#include "engine/base/parallel.hpp"
#include "engine/search/search.hpp"
#include "engine/search/time_manager.hpp"
#include "engine/search/timing.hpp"
#include "tests/support/support.hpp"

/// What a search does with limits other than a depth, and what it reports when one cuts it short.
namespace outflank::test {
namespace {

Search fresh_search(SearchResources resources = {}) {
    return {embedded_weights(Model::network), resources};
}

/// The example game, when it has so many empty squares left.
Board example_with(std::size_t empties) {
    return board_of(example_moves.substr(0, 2 * (60 - empties)));
}

TEST_CASE("a search with no depth goes on deepening while the end of the game is out of reach") {
    const RatedMove best =
        fresh_search().run({.board = example_with(30), .limits = {.nodes = 150'000}}).moves.at(0);
    CHECK(best.depth > 16);
    CHECK(best.depth < 30);
}

TEST_CASE("a reported depth was finished for that move") {
    const Board board = example_with(36);
    std::vector<RatedMove> finished;
    std::vector<std::uint64_t> finished_at;
    const auto note = [&](const SearchResult& result) {
        finished.push_back(result.moves.at(0));
        finished_at.push_back(result.nodes);
    };
    // A search takes as much of the table as its limits call for, and another size may give another score. So
    // each run starts from a table that the same search has already grown.
    Search search = fresh_search();
    const auto restart = [&] {
        search.clear();
        std::ignore = search.run({.board = example_with(50), .limits = {.depth = 12, .nodes = 40'000}});
    };
    restart();
    std::ignore = search.run({.board = board, .limits = {.nodes = 40'000}, .on_progress = note});
    REQUIRE(finished.size() > 4);

    for (std::size_t i = 1; i < finished.size(); ++i) {
        for (const std::uint64_t eighths : {1U, 3U, 5U, 7U}) {
            const std::uint64_t nodes =
                finished_at[i - 1] + 1 + (finished_at[i] - finished_at[i - 1]) * eighths / 8;
            restart();
            const RatedMove best = search.run({.board = board, .limits = {.nodes = nodes}}).moves.at(0);
            CHECK(best.depth <= finished[i].depth);
            // A score that is only a bound, from an aspiration window that failed, must not claim the depth.
            if (best.depth == finished[i].depth && best.move == finished[i].move)
                CHECK(best.score == finished[i].score);
        }
    }
    CHECK(search.run({.board = example_with(44), .limits = {.nodes = 300'000}}).moves.at(0).depth < 40);
}

TEST_CASE("a proven score stays exact when the stop comes while its line is being proven") {
    const Board board = example_with(18);
    const Limits solve{.nodes = 1'000'000'000};
    const SearchResult whole = fresh_search().run({.board = board, .limits = solve});
    const std::uint64_t proof =
        fresh_search().run({.board = board, .limits = solve, .purpose = Purpose::play}).nodes;
    REQUIRE(proof + 10 < whole.nodes);

    // The table is sized by the limit, so the stop comes by a limit that is too near to change its size.
    Search search = fresh_search();
    std::ignore = search.run({.board = start_board, .limits = {.depth = 1}});
    const RatedMove best = search.run({.board = board, .limits = {.nodes = proof + 2}}).moves.at(0);
    CHECK(best.kind == ScoreKind::exact);
    CHECK(best.score == whole.moves.at(0).score);
    CHECK(best.pv.size() < whole.moves[0].pv.size());
}

TEST_CASE("wld-empties with no other limit proves the winner and goes no further") {
    const RatedMove exact = fresh_search().run({.board = example_with(18)}).moves.at(0);
    const RatedMove best =
        fresh_search().run({.board = example_with(18), .limits = {.wld_empties = 32}}).moves.at(0);
    CHECK(best.kind == ScoreKind::wld);
    CHECK(((best.score <=> 0) == (exact.score <=> 0)));
    CHECK(fresh_search().run({.board = example_with(10), .limits = {.wld_empties = 32}}).moves.at(0).kind ==
          ScoreKind::exact);
}

#ifdef __linux__
TEST_CASE("threads beyond the cores are not started, since they would overrun the time limit") {
    const auto running = [] {
        return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
    };
    const auto before = running();
    Search search = fresh_search({.threads = most_threads});
    CHECK(search.run({.board = example_with(40), .limits = {.depth = 10}}).moves.at(0).depth == 10);
    CHECK(running() - before <= core_count());
}
#endif

using Advice = TimeManager::Advice;

constexpr Iteration midgame_at(int depth) {
    return {{depth, Selectivity::p73}};
}

/// A search that has reached depth 16 in a tenth of a second, at twice the cost with each iteration.
TimeManager at_depth_16(const Limits& limits, int empties, double leader_share = 0.7) {
    TimeManager time(limits, empties, true);
    for (const int halvings : {2, 1, 0}) {
        time.record({.iteration = midgame_at(16 - 2 * halvings),
                     .elapsed = Seconds{0.1} / (1 << halvings),
                     .nodes = 80'000U >> halvings,
                     .changed_move = false,
                     .leader_share = leader_share});
    }
    return time;
}

TEST_CASE("a search goes straight to the end of the game only if its iterations so far say that it can") {
    CHECK(at_depth_16({.move_time = Seconds{60}}, 30).advise(midgame_at(18)) == Advice::skip);
    CHECK(at_depth_16({.move_time = Seconds{1}}, 30).advise(midgame_at(18)) == Advice::run);
    CHECK(at_depth_16({.nodes = 100'000'000}, 30).advise(midgame_at(18)) == Advice::skip);
    CHECK(at_depth_16({.nodes = 1'000'000}, 30).advise(midgame_at(18)) == Advice::run);
}

TEST_CASE("on a clock, a close choice gets more time than an obvious one") {
    const Limits limits{.clock = TimeShare{.target = Seconds{0.2}, .most = Seconds{0.8}}};
    CHECK(at_depth_16(limits, 44, 0.4).advise(midgame_at(18)) == Advice::run);
    CHECK(at_depth_16(limits, 44, 0.98).advise(midgame_at(18)) == Advice::stop);

    // Time that is lost if it is not used is not worth saving.
    const Clock each_move({.overtime = Seconds{0.4}, .overtime_moves = 1});
    CHECK(at_depth_16({.clock = share_of(each_move, 44)}, 44, 0.98).advise(midgame_at(18)) == Advice::run);
}

TEST_CASE("on a clock, a proof is not begun unless it is likely to finish") {
    const auto advice = [](Seconds target) {
        const Limits limits{.clock = TimeShare{.target = target, .most = 4 * target}};
        return at_depth_16(limits, 28).advise({{28, Selectivity::p100}, ScoreKind::wld});
    };
    CHECK(advice(Seconds{0.5}) == Advice::stop);
    CHECK(advice(Seconds{20}) == Advice::run);
}

TEST_CASE("a faster search keeps less of its clock for the end of the game, and begins a proof sooner") {
    const Clock clock({.main = Seconds{10}});
    CHECK(share_of(clock, 40, 20e6).target > 1.2 * share_of(clock, 40, 0.5e6).target);

    const auto advice = [](double speed) {
        TimeManager time({.clock = TimeShare{.target = Seconds{0.5}, .most = Seconds{2}}}, 26, true, speed);
        time.record({.iteration = {{26, Selectivity::p99}},
                     .elapsed = Seconds{0.001},
                     .nodes = 100,
                     .changed_move = false,
                     .leader_share = 0.5});
        return time.advise({{26, Selectivity::p100}, ScoreKind::wld});
    };
    CHECK(advice(0.5e6) == Advice::stop);
    CHECK(advice(20e6) == Advice::run);
}

TEST_CASE("the measured speed follows recent searches, but not tiny ones") {
    Speedometer speed;
    speed.record(10, Seconds{1});
    CHECK(speed.nodes_per_second() == doctest::Approx(typical::nodes_per_second));
    for (const double real : {4e5, 2e7}) {
        for (int i = 0; i < 30; ++i) speed.record(static_cast<std::uint64_t>(real / 10), Seconds{0.1});
        CHECK(speed.nodes_per_second() == doctest::Approx(real).epsilon(0.02));
    }
}

/// The table has answered a selective search to the end, in which another move came close.
TimeManager answered_by_the_table(Seconds target, int empties, Seconds elapsed) {
    TimeManager time({.clock = TimeShare{.target = target, .most = 4 * target}}, empties, true);
    time.record({.iteration = {{empties, Selectivity::p95}},
                 .elapsed = elapsed,
                 .nodes = 100,
                 .changed_move = false,
                 .leader_share = 0.1});
    return time;
}

TEST_CASE("iterations that cost nothing do not make a proof look cheap") {
    const auto advice = [](int empties) {
        return answered_by_the_table(Seconds{1}, empties, Seconds{0.001})
            .advise({{empties, Selectivity::p100}, ScoreKind::wld});
    };
    CHECK(advice(29) == Advice::stop);
    CHECK(advice(24) == Advice::run);
}

TEST_CASE("a tie at the end of the game gets no more than twice its share of the clock") {
    const auto advice = [](Seconds elapsed) {
        return answered_by_the_table(Seconds{1}, 32, elapsed).advise({{32, Selectivity::p99}});
    };
    CHECK(advice(Seconds{0.6}) == Advice::run);
    CHECK(advice(Seconds{1.8}) == Advice::stop);
}

}  // namespace
}  // namespace outflank::test
