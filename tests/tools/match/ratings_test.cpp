#include "tools/match/ratings.hpp"

#include <array>
#include <cmath>

#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

/// `pairs[n]` is the number of pairs in which the first player took n half-points.
Standing standing_of(const std::string& first, const std::string& second, std::array<int, 5> pairs) {
    Standing standing{.names = {first, second}};
    for (int half_points = 0; half_points < 5; ++half_points) {
        for (int i = 0; i < pairs.at(static_cast<std::size_t>(half_points)); ++i) {
            standing.statistics.add(half_points, 2);
            standing.wins += half_points / 2;
            standing.draws += half_points % 2;
            standing.losses += (4 - half_points) / 2;
        }
    }
    return standing;
}

Rating rating_of(const std::vector<Rating>& ratings, const std::string& name) {
    const auto found = std::ranges::find(ratings, name, &Rating::name);
    REQUIRE(found != ratings.end());
    return *found;
}

bool is_near(double value, double expected) {
    return std::abs(value - expected) < 0.01;
}

TEST_CASE("ratings and their intervals have the reference values") {
    // These are from Zermelo's iteration, and for the intervals from moving a point in each pairing and
    // fitting again.
    const std::vector<Rating> ratings = rate_players(
        std::vector{standing_of("A", "B", {3, 2, 20, 5, 20}), standing_of("A", "C", {1, 0, 9, 2, 18}),
                    standing_of("C", "B", {12, 3, 18, 1, 6}), standing_of("D", "C", {10, 0, 8, 0, 2}),
                    standing_of("A", "D", {0, 0, 0, 0, 5})});
    REQUIRE(ratings.size() == 4);
    const std::array<std::array<double, 2>, 4> expected{
        {{192.349, 53.881}, {43.083, 51.042}, {-34.168, 45.361}, {-201.264, 96.147}}};
    for (std::size_t i = 0; i < 4; ++i) {
        CHECK(ratings[i].name == std::string(1, "ABCD"[i]));
        CHECK(is_near(ratings[i].elo, expected.at(i)[0]));
        CHECK(is_near(ratings[i].interval.high - ratings[i].elo, expected.at(i)[1]));
        CHECK_FALSE(ratings[i].has_sweep);
    }
    CHECK((ratings[3].games == 50 && ratings[3].score == 0.24));
}

TEST_CASE("along a chain of pairings, each gap is that pairing's own Elo") {
    std::vector<Standing> ladder;
    ladder.reserve(20);
    for (int i = 0; i < 20; ++i)
        ladder.push_back(standing_of(std::to_string(i), std::to_string(i + 1), {0, 0, 1, 0, 49}));
    const std::vector<Rating> ratings = rate_players(ladder);
    for (std::size_t i = 0; i < 21; ++i)
        CHECK(is_near(ratings.at(i).elo, (10 - static_cast<double>(i)) * 400 * std::log10(99)));
}

TEST_CASE("a sweep is marked, players that no game links are rated apart, and one pair has no interval") {
    const std::vector<Rating> ratings = rate_players(
        std::vector{standing_of("A", "B", {0, 0, 0, 0, 5}), standing_of("B", "C", {1, 0, 3, 0, 1}),
                    standing_of("X", "Y", {0, 0, 0, 1, 0}), standing_of("A", "Z", {})});
    REQUIRE(ratings.size() == 5);
    CHECK(is_near(rating_of(ratings, "A").elo - rating_of(ratings, "B").elo, 400 * std::log10(19)));
    CHECK((rating_of(ratings, "A").has_sweep && !rating_of(ratings, "C").has_sweep));
    CHECK((rating_of(ratings, "C").group == 1 && rating_of(ratings, "X").group == 2));
    CHECK(is_near(rating_of(ratings, "X").elo, 200 * std::log10(3)));
    CHECK(std::isinf(rating_of(ratings, "X").interval.high));
    CHECK(rate_players({}).empty());
}

/// Each opening favours one colour, as real ones do.
Standing simulated_standing(Random& random, std::size_t first, std::size_t second, double gap, int pairs) {
    std::array<int, 5> counts{};
    const double score = expected_score(gap);
    for (int i = 0; i < pairs; ++i) {
        constexpr double draw_rate = 0.06;
        const double bias = (2 * random.fraction() - 1) * (std::min(score, 1 - score) - draw_rate / 2);
        std::size_t half_points = 0;
        for (const double mean : {score + bias, score - bias}) {
            const double roll = random.fraction();
            half_points += static_cast<std::size_t>(roll < mean - draw_rate / 2) +
                           static_cast<std::size_t>(roll < mean + draw_rate / 2);
        }
        ++counts.at(half_points);
    }
    return standing_of(std::to_string(first), std::to_string(second), counts);
}

TEST_CASE("a rating's interval covers the truth 95 times in 100, in a round robin and in a gauntlet") {
    constexpr std::array truth{20.0, 170.0, -40.0, -150.0};
    Random random(24);
    for (const std::size_t hosts : {truth.size(), std::size_t{1}}) {
        constexpr int trials = 600;
        int covered = 0;
        for (int trial = 0; trial < trials; ++trial) {
            std::vector<Standing> standings;
            for (std::size_t first = 0; first < hosts; ++first) {
                for (std::size_t second = first + 1; second < truth.size(); ++second)
                    standings.push_back(simulated_standing(
                        random, first, second, truth.at(first) - truth.at(second), hosts == 1 ? 100 : 40));
            }
            for (const Rating& rating : rate_players(standings)) {
                const double elo = truth.at(std::stoul(rating.name));
                covered += static_cast<int>(rating.interval.low <= elo && elo <= rating.interval.high);
            }
        }
        CHECK(covered > 0.935 * 4 * trials);
        CHECK(covered < 0.975 * 4 * trials);
    }
}

}  // namespace
}  // namespace outflank::test
