#include "tools/match/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>
#include <utility>

// The systems are tiny. Plain arithmetic compiles faster, and has the same order on every processor.
#define EIGEN_DONT_VECTORIZE
#include <Eigen/Cholesky>

namespace outflank {
namespace {

/// The fit counts strength in natural logarithms of the odds.
constexpr double elo_per_unit = 400 / std::numbers::ln10;

/// A pairing, from its first player's side.
struct Meeting {
    BySeat<std::size_t> players;
    double games;
    double points;
    const PairStatistics* statistics;
};

/// A directed graph: `links[a]` lists the players that a has an edge to.
using Links = std::vector<std::vector<std::size_t>>;

std::vector<bool> reached_from(std::size_t start, const Links& links) {
    std::vector<bool> is_reached(links.size());
    for (std::vector<std::size_t> open{start}; !open.empty();) {
        const std::size_t player = open.back();
        open.pop_back();
        if (is_reached[player]) continue;
        is_reached[player] = true;
        open.insert(open.end(), links[player].begin(), links[player].end());
    }
    return is_reached;
}

/// The likeliest gap is infinite unless a chain of points leads back from the loser of a sweep to its winner.
void soften_sweeps(std::vector<Meeting>& meetings, std::vector<Rating>& ratings) {
    Links has_scored_against(ratings.size());
    for (const auto& [players, games, points, statistics] : meetings) {
        if (points > 0) has_scored_against[players[0]].push_back(players[1]);
        if (points < games) has_scored_against[players[1]].push_back(players[0]);
    }
    for (auto& [players, games, points, statistics] : meetings) {
        if (points > 0 && points < games) continue;
        const std::size_t loser = points > 0 ? 1 : 0;
        if (reached_from(players[loser], has_scored_against)[players[1 - loser]]) continue;
        points = std::clamp(points, 0.5, games - 0.5);
        for (const std::size_t player : players) ratings[player].has_sweep = true;
    }
}

/// The fit of one group, whose players are numbered from 0.
class GroupFit {
public:
    GroupFit(std::size_t players, std::vector<Meeting> meetings)
        : meetings_(std::move(meetings)), strengths_(players) {
        constexpr int most_steps = 1000;
        for (int step = 0; step < most_steps && improve() > 1e-10;) ++step;
    }

    /// The errors are the sandwich estimate, which assumes nothing about draws or the two games of an
    /// opening.
    void fill_in(const std::vector<Rating*>& ratings) const {
        std::int64_t pairs = 0;
        std::vector<double> pairings_of(strengths_.size());
        for (const Meeting& meeting : meetings_) {
            pairs += meeting.statistics->pairs();
            for (const std::size_t player : meeting.players) ++pairings_of[player];
        }
        const std::int64_t freedom = pairs - (std::ssize(strengths_) - 1);
        const double for_the_fit =
            static_cast<double>(pairs) / static_cast<double>(std::max<std::int64_t>(freedom, 1));
        const Eigen::LDLT<Eigen::MatrixXd> information = factored_information();
        std::vector<double> variances(strengths_.size());
        for (const Meeting& meeting : meetings_) {
            const auto [first, second] = meeting.players;
            // As in a pairing's own interval, each player has a prior of one pair with a residual of one
            // point.
            const double scatter = for_the_fit * meeting.statistics->scatter_about(expected(meeting)) +
                                   1 / std::min(pairings_of[first], pairings_of[second]);
            std::vector<double> one_point(strengths_.size());
            one_point[first] = 1;
            one_point[second] = -1;
            const std::vector<double> shifts = solved(information, one_point);
            for (std::size_t player = 0; player < shifts.size(); ++player)
                variances[player] += scatter * shifts[player] * shifts[player];
        }
        const double reach = freedom > 0 ? student_t_95(freedom) : std::numeric_limits<double>::infinity();
        for (std::size_t player = 0; player < ratings.size(); ++player) {
            // The last digits are only the noise of the fit, which must neither rank equals nor print as -0.
            const double elo = std::round(1e6 * elo_per_unit * strengths_[player]) / 1e6 + 0.0;
            const double width = elo_per_unit * reach * std::sqrt(variances[player]);
            ratings[player]->elo = elo;
            ratings[player]->interval = {elo - width, elo + width};
        }
    }

private:
    [[nodiscard]] double expected(const Meeting& meeting) const {
        return expected_score(elo_per_unit *
                              (strengths_[meeting.players[0]] - strengths_[meeting.players[1]]));
    }

    /// Games determine only differences. Adding 1 to every entry makes the matrix invertible, and keeps the
    /// mean strength at 0.
    [[nodiscard]] Eigen::LDLT<Eigen::MatrixXd> factored_information() const {
        const Eigen::Index size = std::ssize(strengths_);
        Eigen::MatrixXd information = Eigen::MatrixXd::Ones(size, size);
        for (const Meeting& meeting : meetings_) {
            const auto first = static_cast<Eigen::Index>(meeting.players[0]);
            const auto second = static_cast<Eigen::Index>(meeting.players[1]);
            const double weight = meeting.games * expected(meeting) * (1 - expected(meeting));
            information(first, first) += weight;
            information(second, second) += weight;
            information(first, second) -= weight;
            information(second, first) -= weight;
        }
        return information.ldlt();
    }

    static std::vector<double> solved(const Eigen::LDLT<Eigen::MatrixXd>& matrix,
                                      const std::vector<double>& right_side) {
        const Eigen::VectorXd solution =
            matrix.solve(Eigen::VectorXd::Map(right_side.data(), std::ssize(right_side)));
        return {solution.begin(), solution.end()};
    }

    /// Takes a step of Newton's method, and returns the largest change of a gap. A change of more than 1 may
    /// overshoot.
    double improve() {
        std::vector<double> surplus(strengths_.size());
        for (const Meeting& meeting : meetings_) {
            const double points = meeting.points - meeting.games * expected(meeting);
            surplus[meeting.players[0]] += points;
            surplus[meeting.players[1]] -= points;
        }
        const std::vector<double> step = solved(factored_information(), surplus);
        double greatest = 0;
        for (const Meeting& meeting : meetings_)
            greatest = std::max(greatest, std::abs(step[meeting.players[0]] - step[meeting.players[1]]));
        for (std::size_t player = 0; player < step.size(); ++player)
            strengths_[player] += step[player] / std::max(greatest, 1.0);
        return greatest;
    }

    std::vector<Meeting> meetings_;
    std::vector<double> strengths_;
};

void rate_group(int group, const std::vector<bool>& is_member, const std::vector<Meeting>& meetings,
                std::vector<Rating>& ratings) {
    std::vector<Rating*> members;
    std::vector<std::size_t> numbers(ratings.size());
    for (std::size_t player = 0; player < ratings.size(); ++player) {
        if (!is_member[player]) continue;
        numbers[player] = members.size();
        members.push_back(&ratings[player]);
        ratings[player].group = group;
    }
    std::vector<Meeting> own;
    for (Meeting meeting : meetings) {
        if (!is_member[meeting.players[0]]) continue;
        meeting.players = {numbers[meeting.players[0]], numbers[meeting.players[1]]};
        own.push_back(meeting);
    }
    GroupFit(members.size(), std::move(own)).fill_in(members);
}

}  // namespace

std::vector<Rating> rate_players(std::span<const Standing> standings) {
    std::vector<Rating> ratings;
    std::map<std::string, std::size_t> numbers;
    std::vector<Meeting> meetings;
    for (const Standing& standing : standings) {
        if (standing.games() == 0 || standing.names[0] == standing.names[1]) continue;
        const auto games = static_cast<double>(standing.statistics.games());
        Meeting meeting{{}, games, standing.statistics.score() * games, &standing.statistics};
        for (std::size_t seat = 0; seat < 2; ++seat) {
            const auto [found, is_new] = numbers.try_emplace(standing.names[seat], ratings.size());
            if (is_new) ratings.push_back({.name = standing.names[seat], .group = 0});
            meeting.players[seat] = found->second;
            ratings[found->second].games += standing.statistics.games();
            ratings[found->second].score += seat == 0 ? meeting.points : games - meeting.points;
        }
        meetings.push_back(meeting);
    }
    soften_sweeps(meetings, ratings);

    Links has_met(ratings.size());
    for (const Meeting& meeting : meetings) {
        for (std::size_t seat = 0; seat < 2; ++seat)
            has_met[meeting.players[seat]].push_back(meeting.players[1 - seat]);
    }
    int groups = 0;
    for (std::size_t player = 0; player < ratings.size(); ++player) {
        ratings[player].score /= static_cast<double>(ratings[player].games);
        if (ratings[player].group == 0)
            rate_group(++groups, reached_from(player, has_met), meetings, ratings);
    }
    std::ranges::stable_sort(ratings, {},
                             [](const Rating& rating) { return std::pair(rating.group, -rating.elo); });
    return ratings;
}

}  // namespace outflank
