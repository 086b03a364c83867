#include "tools/match/statistics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <boost/math/distributions/students_t.hpp>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/base/values.hpp"

namespace outflank {

double elo_of(double score) {
    if (score <= 0 || score >= 1) return std::copysign(std::numeric_limits<double>::infinity(), score - 0.5);
    return 400 * std::log10(score / (1 - score));
}

double expected_score(double elo) {
    return 1 / (1 + std::pow(10, -elo / 400));
}

double student_t_95(std::int64_t degrees_of_freedom) {
    return quantile(
        boost::math::students_t(static_cast<double>(std::max<std::int64_t>(degrees_of_freedom, 1))), 0.975);
}

void PairStatistics::add(int half_points, int games) {
    const std::int64_t points = half_points;
    ++pairs_;
    games_ += games;
    points_ += points;
    games_squared_ += std::int64_t{games} * games;
    points_squared_ += points * points;
    points_by_games_ += points * games;
}

double PairStatistics::score() const {
    return games_ == 0 ? 0.5 : static_cast<double>(points_) / static_cast<double>(2 * games_);
}

double PairStatistics::scatter_about(double score) const {
    const auto real = [](std::int64_t sum) { return static_cast<double>(sum); };
    const double mean = 2 * score;
    return (real(points_squared_) - 2 * mean * real(points_by_games_) + mean * mean * real(games_squared_)) /
           4;
}

double PairStatistics::variance() const {
    if (pairs_ < 2) return std::numeric_limits<double>::infinity();
    const auto games = static_cast<double>(games_);
    // A prior of one pair with a residual of one point keeps a short run of equal results from giving zero
    // variance.
    return (scatter_about(score()) + 1) / (games * games);
}

EloRange PairStatistics::interval() const {
    const double reach = student_t_95(pairs_ - 1) * std::sqrt(variance());
    return {elo_of(score() - reach), elo_of(score() + reach)};
}

double Sprt::log_likelihood_ratio(const PairStatistics& results) const {
    // This is the normal approximation, with the variance that the pairs themselves show.
    const double score0 = expected_score(elo0);
    const double score1 = expected_score(elo1);
    return (score1 - score0) * (2 * results.score() - score0 - score1) / (2 * results.variance());
}

double Sprt::lower_bound() const {
    return std::log(beta / (1 - alpha));
}

double Sprt::upper_bound() const {
    return std::log((1 - beta) / alpha);
}

Sprt::Decision Sprt::decide(const PairStatistics& results) const {
    const double ratio = log_likelihood_ratio(results);
    if (ratio >= upper_bound()) return Decision::h1;
    return ratio <= lower_bound() ? Decision::h0 : Decision::none;
}

Sprt parse_sprt(std::string_view text) {
    struct Field {
        std::string_view name;
        double Sprt::*member;
        double low;
        double high;
    };
    constexpr std::array<Field, 4> fields{{{"elo0", &Sprt::elo0, -1000, 1000},
                                           {"elo1", &Sprt::elo1, -1000, 1000},
                                           {"alpha", &Sprt::alpha, 0.0001, 0.45},
                                           {"beta", &Sprt::beta, 0.0001, 0.45}}};
    Sprt sprt;
    const std::vector<std::string_view> parts = split(text, ',');
    if (parts.size() < 2 || parts.size() > fields.size())
        throw Error("{} is not ELO0,ELO1[,ALPHA,BETA]", excerpt(text));
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const std::vector<std::string_view> sides = split(parts[i], '=');
        const auto* field =
            sides.size() == 1 ? &fields[i] : std::ranges::find(fields, trim(sides.front()), &Field::name);
        if (field == fields.end()) throw Error("{} is not elo0, elo1, alpha or beta", excerpt(sides.front()));
        sprt.*field->member =
            at_place(field->name, [&] { return parse_real(trim(sides.back()), field->low, field->high); });
    }
    if (sprt.elo0 >= sprt.elo1) throw Error("elo0 must be less than elo1");
    return sprt;
}

}  // namespace outflank
