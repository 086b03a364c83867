#include "tools/match/match_report.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "protocol/report/json.hpp"
#include "tools/match/ratings.hpp"

namespace outflank {
namespace {

double mean_margin(const Standing& standing) {
    return static_cast<double>(standing.discs) /
           static_cast<double>(std::max<std::int64_t>(standing.games(), 1));
}

std::string_view decision_name(Sprt::Decision decision) {
    if (decision == Sprt::Decision::none) return "none";
    return decision == Sprt::Decision::h0 ? "H0" : "H1";
}

std::string pairing_as_text(const Standing& standing, const std::optional<Sprt>& sprt) {
    const PairStatistics& statistics = standing.statistics;
    const auto& [first, second] = standing.names;
    std::string text = fmt::format(
        "{} against {}: {} games\n  {} wins, {} draws, {} losses; score {:.1f}%; discs {:+.2f}\n"
        "  Elo {:+.1f}, 95% interval {:+.1f} to {:+.1f}\n  CPU seconds: {} {:.2f}, {} {:.2f}\n",
        first, second, standing.games(), standing.wins, standing.draws, standing.losses,
        100 * standing.score(), mean_margin(standing), elo_of(statistics.score()), statistics.interval().low,
        statistics.interval().high, first, standing.cpu_time[0].count(), second,
        standing.cpu_time[1].count());
    if (standing.repeats() > 0) {
        text += fmt::format("  repeated games: {}; the Elo counts only the other {}, with score {:.1f}%\n",
                            standing.repeats(), statistics.games(), 100 * statistics.score());
    }
    for (std::size_t seat = 0; seat < 2; ++seat) {
        for (const auto& [fault, times] : standing.faults[seat]) {
            text += fmt::format("  {} forfeited {} by {}\n", standing.names[seat], times, to_string(fault));
        }
    }
    if (!sprt) return text;
    const Sprt::Decision decision = sprt->decide(statistics);
    return text + fmt::format("  SPRT of Elo {} (H0) against {} (H1): LLR {:.2f} in ({:.2f}, {:.2f}), {}\n",
                              sprt->elo0, sprt->elo1, sprt->log_likelihood_ratio(statistics),
                              sprt->lower_bound(), sprt->upper_bound(),
                              decision == Sprt::Decision::none
                                  ? "undecided"
                                  : fmt::format("{} accepted", decision_name(decision)));
}

/// Each cell is the row's score against the column, in percent. The rows are ranked.
std::string cross_table(const std::vector<Standing>& standings) {
    struct Share {
        double points = 0;
        double games = 0;

        [[nodiscard]] double percent() const { return games > 0 ? 100 * points / games : 0; }
    };
    std::map<std::string, Share> totals;
    std::map<BySeat<std::string>, Share> cells;
    for (const Standing& standing : standings) {
        const auto games = static_cast<double>(standing.statistics.games());
        const double points = standing.statistics.score() * games;
        for (std::size_t seat = 0; seat < 2; ++seat) {
            for (Share* share :
                 {&totals[standing.names[seat]], &cells[{standing.names[seat], standing.names[1 - seat]}]}) {
                share->points += seat == 0 ? points : games - points;
                share->games += games;
            }
        }
    }
    std::vector<std::string> ranked;
    std::size_t width = 0;
    for (const auto& [name, total] : totals) {
        ranked.push_back(name);
        width = std::max(width, name.size());
    }
    std::ranges::stable_sort(ranked, std::greater<>(),
                             [&](const std::string& name) { return totals[name].percent(); });

    std::string text = fmt::format("\n   {:{}}  total", "", width);
    for (std::size_t i = 0; i < ranked.size(); ++i) text += fmt::format("{:7}", i + 1);
    for (std::size_t i = 0; i < ranked.size(); ++i) {
        text += fmt::format("\n{:2} {:{}}{:7.1f}", i + 1, ranked[i], width, totals[ranked[i]].percent());
        for (const std::string& opponent : ranked) {
            const Share cell = cells[{ranked[i], opponent}];
            text += cell.games > 0 ? fmt::format("{:7.1f}", cell.percent()) : fmt::format("{:>7}", "-");
        }
    }
    return text + '\n';
}

json::Value faults_as_json(const std::map<Fault, std::int64_t>& faults) {
    json::Value object = json::Value::object();
    for (const auto& [fault, times] : faults) object[std::string(to_string(fault))] = times;
    return object;
}

std::string pairing_as_json(const Standing& standing, const std::optional<Sprt>& sprt) {
    using json::fixed;
    const PairStatistics& statistics = standing.statistics;
    json::Value object{
        {"players", standing.names},
        {"games", standing.games()},
        {"wins", standing.wins},
        {"draws", standing.draws},
        {"losses", standing.losses},
        {"score", fixed(standing.score(), 6)},
        {"discs", fixed(mean_margin(standing), 4)},
        {"repeats", standing.repeats()},
        {"elo", fixed(elo_of(statistics.score()), 2)},
        {"elo_ci", {fixed(statistics.interval().low, 2), fixed(statistics.interval().high, 2)}},
        {"cpu_seconds", {fixed(standing.cpu_time[0].count(), 4), fixed(standing.cpu_time[1].count(), 4)}},
        {"forfeits", {standing.forfeits(0), standing.forfeits(1)}},
        {"faults", {faults_as_json(standing.faults[0]), faults_as_json(standing.faults[1])}}};
    if (sprt) {
        object["sprt"] = {{"elo0", json::number(fmt::to_string(sprt->elo0))},
                          {"elo1", json::number(fmt::to_string(sprt->elo1))},
                          {"llr", fixed(sprt->log_likelihood_ratio(statistics), 3)},
                          {"bounds", {fixed(sprt->lower_bound(), 3), fixed(sprt->upper_bound(), 3)}},
                          {"accepted", decision_name(sprt->decide(statistics))}};
    }
    return json::dump(object) + '\n';
}

}  // namespace

std::string brief_standing(const Scoreboard& scoreboard, std::size_t pairing,
                           const std::optional<Sprt>& sprt) {
    const Standing& standing = scoreboard.standings()[pairing];
    const PairStatistics& statistics = standing.statistics;
    const EloRange interval = statistics.interval();
    std::string text = standing.names[0];
    if (scoreboard.standings().size() > 1) text += fmt::format(" against {}", standing.names[1]);
    text += fmt::format(" +{} ={} -{}, Elo {:+.0f} ({:+.0f}, {:+.0f})", standing.wins, standing.draws,
                        standing.losses, elo_of(statistics.score()), interval.low, interval.high);
    if (!sprt) return text;
    return text + fmt::format(", LLR {:.2f} ({:.2f}, {:.2f})", sprt->log_likelihood_ratio(statistics),
                              sprt->lower_bound(), sprt->upper_bound());
}

std::string report_as_text(const Scoreboard& scoreboard, const std::optional<Sprt>& sprt) {
    std::string text;
    for (const Standing& standing : scoreboard.standings()) text += pairing_as_text(standing, sprt);
    return scoreboard.standings().size() > 1 ? text + cross_table(scoreboard.standings()) : text;
}

std::string report_as_json(const Scoreboard& scoreboard, const std::optional<Sprt>& sprt) {
    std::string text;
    for (const Standing& standing : scoreboard.standings()) text += pairing_as_json(standing, sprt);
    return text;
}

std::string ratings_as_text(const Scoreboard& scoreboard) {
    const std::vector<Rating> ratings = rate_players(scoreboard.standings());
    std::size_t width = 0;
    for (const Rating& rating : ratings) width = std::max(width, rating.name.size());
    std::string text;
    int group = 0;
    for (const Rating& rating : ratings) {
        if (std::exchange(group, rating.group) != rating.group) {
            if (group > 1) text += "\nNo game links the players below with those above.";
            text += fmt::format("\n   {:{}}    Elo    95% interval   games  score\n", "", width);
        }
        text += fmt::format("   {:{}}{:+7.0f}{:+7.0f} to{:+6.0f}{:8}{:6.1f}%{}\n", rating.name, width,
                            rating.elo, rating.interval.low, rating.interval.high, rating.games,
                            100 * rating.score, rating.has_sweep ? " *" : "");
    }
    if (std::ranges::any_of(ratings, &Rating::has_sweep))
        text += "* One game of a clean sweep is counted as a draw. The true gap may be any amount wider.\n";
    return text;
}

std::string ratings_as_json(const Scoreboard& scoreboard) {
    using json::fixed;
    json::Value list = json::Value::array();
    for (const Rating& rating : rate_players(scoreboard.standings())) {
        list.push_back({{"player", rating.name},
                        {"elo", fixed(rating.elo, 2)},
                        {"elo_ci", {fixed(rating.interval.low, 2), fixed(rating.interval.high, 2)}},
                        {"games", rating.games},
                        {"score", fixed(rating.score, 6)},
                        {"group", rating.group},
                        {"sweep", rating.has_sweep}});
    }
    return json::dump({{"ratings", list}}) + '\n';
}

}  // namespace outflank
