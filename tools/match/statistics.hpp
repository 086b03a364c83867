#pragma once

#include <cstdint>
#include <string_view>

namespace outflank {

/// The Elo difference at which a player scores the share `score`. It is infinite at 0 and 1.
[[nodiscard]] double elo_of(double score);
[[nodiscard]] double expected_score(double elo);

struct EloRange {
    double low;
    double high;
};

/// Student's t for a two-sided 95% interval: its half-width in standard errors.
[[nodiscard]] double student_t_95(std::int64_t degrees_of_freedom);

/// Results by pairs of games. The two games of an opening are far from independent, so the pair is the
/// unit of sampling. The sums are integers, and so do not depend on the order of the games.
class PairStatistics {
public:
    /// A win is two half-points. `games` is 1 where a pair lacks its second game.
    void add(int half_points, int games);

    [[nodiscard]] std::int64_t pairs() const { return pairs_; }
    [[nodiscard]] std::int64_t games() const { return games_; }
    [[nodiscard]] double score() const;

    /// The sum of the pairs' squared residuals, in points, if the expected score is `score`.
    [[nodiscard]] double scatter_about(double score) const;

    /// Returns the variance of `score()`.
    [[nodiscard]] double variance() const;

    /// Returns the Elo difference with its 95% interval.
    [[nodiscard]] EloRange interval() const;

private:
    std::int64_t pairs_ = 0;
    std::int64_t games_ = 0;
    std::int64_t points_ = 0;
    std::int64_t games_squared_ = 0;
    std::int64_t points_squared_ = 0;
    std::int64_t points_by_games_ = 0;
};

/// The sequential probability ratio test of "the first player is `elo0` ahead" against "`elo1` ahead".
struct Sprt {
    double elo0 = 0;
    double elo1 = 10;
    double alpha = 0.05;  ///< The probability of accepting H1 when H0 is true.
    double beta = 0.05;   ///< The probability of accepting H0 when H1 is true.

    enum class Decision : std::uint8_t { none, h0, h1 };

    [[nodiscard]] double log_likelihood_ratio(const PairStatistics& results) const;
    [[nodiscard]] double lower_bound() const;
    [[nodiscard]] double upper_bound() const;
    [[nodiscard]] Decision decide(const PairStatistics& results) const;
};

/// Reads `ELO0,ELO1[,ALPHA,BETA]`. A number may carry its name, as in `elo1=5`.
[[nodiscard]] Sprt parse_sprt(std::string_view text);

}  // namespace outflank
