#include "protocol/report/study_report.hpp"

#include <algorithm>
#include <utility>

#include "engine/records/board_text.hpp"
#include "protocol/report/json_schema.hpp"
#include "protocol/report/report.hpp"

namespace outflank {

namespace {

std::string caption_of(const Position& position, const Continuations& found, bool is_by_opponent) {
    const std::string_view side = position.mover == Colour::black ? "Black" : "White";
    if (found.player.empty()) return fmt::format("Moves by {0}, with results for {0}:", side);
    return fmt::format("Moves by {0}{1} as {2}, with results for {0}:", found.player,
                       is_by_opponent ? "'s opponents" : "", side);
}

using json::of_type;
using json::schema_named;

struct PlayedMove {
    const Continuation& played;
    bool has_player;  ///< Whether the games are those of one player.
};

json::Value maker_of(const PlayedMove& row) {
    if (!row.has_player) return nullptr;
    return row.played.is_by_opponent ? "opponent" : "player";
}

const json::Shape<PlayedMove>& played_move_shape() {
    static const json::Shape<PlayedMove> shape{{
        {"move", schema_named("Square"), [](auto& row) { return to_string(row.played.move); }},
        {"games", of_type("integer"), [](auto& row) { return row.played.tally.games; }},
        {"wins", of_type("integer", "For the player, or else for the side to move"),
         [](auto& row) { return row.played.tally.wins; }},
        {"draws", of_type("integer"), [](auto& row) { return row.played.tally.draws; }},
        {"losses", of_type("integer"), [](auto& row) { return row.played.tally.losses; }},
        {.name = "by",
         .schema = {{"enum", {"player", "opponent"}}},
         .value_of = maker_of,
         .is_optional = true},
    }};
    return shape;
}

struct GamesAtPosition {
    const Position& position;
    const Continuations& found;
};

json::Value played_moves(const GamesAtPosition& games) {
    json::Value moves = json::Value::array();
    for (const Continuation& played : games.found.moves)
        moves.push_back(played_move_shape().write({played, !games.found.player.empty()}));
    return moves;
}

json::Value player_of_games(const GamesAtPosition& games) {
    return games.found.player.empty() ? json::Value() : json::Value(games.found.player);
}

const json::Shape<GamesAtPosition>& games_shape() {
    static const json::Shape<GamesAtPosition> shape{{
        {"board", schema_named("Board"), [](auto& games) { return format_board(games.position); }},
        {"games", of_type("integer", "How many games reached the position"),
         [](auto& games) { return games.found.games; }},
        {"moves", json::array_of(played_move_shape().schema()), played_moves},
        {.name = "player",
         .schema = of_type("string", "The player's name, as the database has it"),
         .value_of = player_of_games,
         .is_optional = true},
        {.name = "results_for",
         .schema = of_type("string", "Whose wins, draws and losses are counted"),
         .value_of = player_of_games,
         .is_optional = true},
    }};
    return shape;
}

}  // namespace

json::Value json::of(const Position& position, const Continuations& found) {
    return games_shape().write({position, found});
}

json::Value json::games_schema() {
    return games_shape().schema();
}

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
        const std::optional<int> percent = tally.percent();
        const std::string score = percent ? fmt::format("{}%", *percent) : "-";
        text += fmt::format("\n{:4} {:7} {:7} {:7} {:7} {:>6}", to_string(move), tally.games, tally.wins,
                            tally.draws, tally.losses, score);
        if (const auto rated = std::ranges::find(values, move, &RatedMove::move); rated != values.end())
            text += fmt::format(" {:>7} {}", format_score(rated->score), to_string(rated->kind));
    }
    return text;
}

std::string continuations_as_json(const Position& position, const Continuations& found,
                                  const std::vector<RatedMove>& values, std::string_view searcher) {
    json::Value object = json::of(position, found);
    for (std::size_t i = 0; i < found.moves.size(); ++i) {
        const auto rated = std::ranges::find(values, found.moves[i].move, &RatedMove::move);
        if (rated != values.end()) object["moves"][i].update(json::of(*rated));
    }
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
