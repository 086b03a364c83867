#include "tools/match/statistics.hpp"

#include <cmath>

#include "tests/support/support.hpp"
#include "tools/match/player_spec.hpp"

namespace outflank::test {
namespace {

/// The half-points of a pair whose opening favours one colour, as real openings do. The mean is `score`.
int simulated_pair(Random& random, double score) {
    constexpr double draw_rate = 0.06;
    const double bias = (random.fraction() - 0.5) * 0.5;
    int half_points = 0;
    for (const double expected : {score + bias, score - bias}) {
        const double roll = random.fraction();
        half_points += static_cast<int>(roll < expected - draw_rate / 2) +
                       static_cast<int>(roll < expected + draw_rate / 2);
    }
    return half_points;
}

TEST_CASE("the Elo interval covers the truth 95 times in 100") {
    Random random(22);
    for (const auto& [elo, pairs] : {std::pair{0.0, 50}, {100.0, 50}, {-40.0, 300}}) {
        constexpr int trials = 3000;
        int covered = 0;
        for (int trial = 0; trial < trials; ++trial) {
            PairStatistics statistics;
            for (int i = 0; i < pairs; ++i) statistics.add(simulated_pair(random, expected_score(elo)), 2);
            const EloRange range = statistics.interval();
            covered += static_cast<int>(range.low <= elo && elo <= range.high);
        }
        CHECK(covered > 0.935 * trials);
        CHECK(covered < 0.97 * trials);
    }
}

TEST_CASE("the SPRT errs about as often as it is told to") {
    const Sprt sprt = parse_sprt("0,30,0.05,0.1");
    Random random(23);
    const auto error_rate = [&](double elo, Sprt::Decision wrong) {
        constexpr int trials = 2000;
        int errors = 0;
        for (int trial = 0; trial < trials; ++trial) {
            PairStatistics statistics;
            while (sprt.decide(statistics) == Sprt::Decision::none)
                statistics.add(simulated_pair(random, expected_score(elo)), 2);
            errors += static_cast<int>(sprt.decide(statistics) == wrong);
        }
        return static_cast<double>(errors) / trials;
    };
    CHECK(std::abs(error_rate(0, Sprt::Decision::h1) - 0.05) < 0.018);
    CHECK(std::abs(error_rate(30, Sprt::Decision::h0) - 0.1) < 0.025);
}

TEST_CASE("Elo is infinite at a clean sweep, and its interval is not empty") {
    PairStatistics sweep;
    for (int i = 0; i < 20; ++i) sweep.add(4, 2);
    CHECK(std::isinf(elo_of(sweep.score())));
    CHECK(std::isfinite(sweep.interval().low));
    CHECK(elo_of(0.63) == doctest::Approx(92.5).epsilon(0.001));
}

TEST_CASE("a player's description is split at commas, and its command into words") {
    const PlayerSpec outside = parse_player(
        R"(command=./engine "a b" $HOME;x,protocol=nboard,depth=12,init="set x 1,2",clock=60+0.5)", {});
    CHECK(outside.program.value().words == std::vector<std::string>{"./engine", "a b", "$HOME;x"});
    CHECK(outside.init_lines == std::vector<std::string>{"set x 1,2"});
    CHECK(outside.name == "engine");
    CHECK(outside.time_control.value().increment == Seconds{0.5});
    CHECK(parse_player(R"(command="engine -x")", {}).program.value().words.size() == 2);
    CHECK(parse_player("sirius", {}).name == "sirius");
    CHECK_THROWS_WITH(std::ignore = parse_player("vega,dir=x", {}), Contains("needs a command"));
    CHECK_THROWS_WITH(std::ignore = parse_player("command=x,hash=4", {}), Contains("outside engine"));
}

}  // namespace
}  // namespace outflank::test
