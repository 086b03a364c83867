#include "protocol/report/study_report.hpp"

#include <algorithm>
#include <utility>

#include "engine/records/board_text.hpp"
#include "protocol/report/json.hpp"
#include "protocol/report/report.hpp"

namespace outflank {

namespace {

std::string caption_of(const Position& position, const Continuations& found, bool is_by_opponent) {
    const std::string_view side = position.mover == Colour::black ? "Black" : "White";
    if (found.player.empty()) return fmt::format("Moves by {0}, with results for {0}:", side);
    return fmt::format("Moves by {0}{1} as {2}, with results for {0}:", found.player,
                       is_by_opponent ? "'s opponents" : "", side);
}

}  // namespace

std::string continuations_as_text(const Position& position, const Continuations& found,
                                  const std::vector<RatedMove>& values) {
    std::string text = fmt::format("{} game{}", found.games, found.games == 1 ? "" : "s");
    std::optional<bool> table_is_by_opponent;
    for (const auto& [move, tally, is_by_opponent] : found.moves) {
        if (std::exchange(table_is_by_opponent, is_by_opponent) != is_by_opponent) {
            // A value is for whoever made the move.
            const std::string_view value = is_by_opponent ? "   value for the opponent" : "   value";
            text += fmt::format("\n{}\nmove   games    wins   draws  losses  score{}",
                                caption_of(position, found, is_by_opponent), values.empty() ? "" : value);
        }
        const std::int64_t decided = tally.wins + tally.draws + tally.losses;
        const std::string score =
            decided == 0
                ? "-"
                : fmt::format("{}%", (100 * (2 * tally.wins + tally.draws) + decided) / (2 * decided));
        text += fmt::format("\n{:4} {:7} {:7} {:7} {:7} {:>6}", to_string(move), tally.games, tally.wins,
                            tally.draws, tally.losses, score);
        if (const auto rated = std::ranges::find(values, move, &RatedMove::move); rated != values.end())
            text += fmt::format(" {:>7} {}", format_score(rated->score), to_string(rated->kind));
    }
    return text;
}

std::string continuations_as_json(const Position& position, const Continuations& found,
                                  const std::vector<RatedMove>& values, std::string_view searcher) {
    json::Value moves = json::Value::array();
    for (const auto& [move, tally, is_by_opponent] : found.moves) {
        moves.push_back({{"move", to_string(move)},
                         {"games", tally.games},
                         {"wins", tally.wins},
                         {"draws", tally.draws},
                         {"losses", tally.losses}});
        if (!found.player.empty()) moves.back()["by"] = is_by_opponent ? "opponent" : "player";
        if (const auto rated = std::ranges::find(values, move, &RatedMove::move); rated != values.end())
            moves.back().update(json::of(*rated));
    }
    json::Value object{{"board", format_board(position)}, {"games", found.games}, {"moves", moves}};
    if (!found.player.empty()) object.update({{"player", found.player}, {"results_for", found.player}});
    if (!values.empty()) object["searcher"] = searcher;
    return json::dump(object);
}

std::string describe_lines(const std::vector<Repertoire::Line>& lines) {
    std::vector<std::string> texts;
    texts.reserve(lines.size());
    for (const Repertoire::Line& line : lines)
        texts.push_back(list_moves(line.moves) + (line.name.empty() ? "" : fmt::format(" ({})", line.name)));
    return join(texts, ", or ");
}

std::string describe_departure(const Game& game, const Departure& departure) {
    return fmt::format("Move {}, {}, leaves the repertoire. The line was {}.",
                       game.move_number(departure.ply), to_string(game.plies()[departure.ply].move),
                       describe_lines(departure.lines));
}

}  // namespace outflank
