#include "protocol/report/review_report.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/utf8.hpp"
#include "engine/book/opening_names.hpp"
#include "engine/records/board_text.hpp"
#include "protocol/report/json_schema.hpp"
#include "protocol/report/report.hpp"

namespace outflank {
namespace {

std::string describe_mistake(const PlyReview& ply) {
    return fmt::format("{} played {} ({}) instead of {} ({})", to_string(ply.position.mover),
                       to_string(ply.played.move), format_score(ply.played.score), to_string(ply.best.move),
                       format_score(ply.best.score));
}

std::string describe_phases(const PhaseLosses& lost) {
    std::vector<std::string> parts;
    parts.reserve(lost.size());
    for (std::size_t i = 0; i < lost.size(); ++i)
        parts.push_back(fmt::format("{} {}", phase_names[i], format_score(lost[i])));
    return join(parts, ", ");
}

/// A limit on time or nodes, or a stop, leaves each search at a depth of its own.
std::string describe_depths_reached(const GameReview& review) {
    std::vector<int> depths;
    for (const PlyReview& ply : review.plies) {
        if (ply.best.kind == ScoreKind::estimate) depths.push_back(ply.best.depth);
    }
    if (depths.empty()) return "";
    const auto [least, most] = std::ranges::minmax(depths);
    if (least < most) return fmt::format("; the estimates reached depths {} to {}", least, most);
    const std::string depth = fmt::format("depth {}", least);
    return review.searcher.ends_with(depth) ? "" : "; the estimates reached " + depth;
}

using json::of_type;
using json::schema_named;

const json::Shape<PlyReview>& ply_shape() {
    static const json::Shape<PlyReview> shape{{
        {"number", of_type("integer"), [](auto& ply) { return ply.number; }},
        {"colour", {{"enum", {"black", "white"}}}, [](auto& ply) { return to_string(ply.position.mover); }},
        {"board", schema_named("Board"), [](auto& ply) { return format_board(ply.position); }},
        {"move", schema_named("Square"), [](auto& ply) { return to_string(ply.played.move); }},
        {"score", of_type("number"), [](auto& ply) { return json::score(ply.played.score); }},
        {"kind", schema_named("Kind"), [](auto& ply) { return to_string(ply.played.kind); }},
        {"lost", of_type("number"), [](auto& ply) { return json::score(ply.loss()); }},
        {"best", schema_named("Hint"), [](auto& ply) { return json::of(ply.best); }},
        {.name = "dealt",
         .schema = json::only_true("The move belongs to an imposed opening."),
         .value_of = [](auto& ply) { return ply.is_dealt ? json::Value(true) : json::Value(); },
         .is_optional = true},
    }};
    return shape;
}

json::Shape<PhaseLosses> phases_shape() {
    json::Shape<PhaseLosses> shape;
    for (std::size_t i = 0; i < phase_names.size(); ++i) {
        shape.fields.push_back({std::string(phase_names[i]), of_type("number"),
                                [i](auto& lost) { return json::score(lost[i]); }});
    }
    return shape;
}

struct ReviewedGame {
    std::size_t number;
    const Game& game;
    const GameReview& review;
};

json::Value reviewed_moves(const ReviewedGame& reviewed) {
    json::Value moves = json::Value::array();
    for (const PlyReview& ply : reviewed.review.plies) moves.push_back(ply_shape().write(ply));
    return moves;
}

json::Value turning_move(const ReviewedGame& reviewed) {
    const auto turn = reviewed.review.turning_point();
    return turn ? json::Value(turn->number) : json::Value();
}

/// A field that is a pair: Black's value, and then White's.
template <class ValueOf>
json::Shape<ReviewedGame>::Field pair_field(std::string name, const json::Value& schema, ValueOf value_of) {
    return {
        std::move(name), json::array_of(schema, "Black's, then White's"), [=](const ReviewedGame& reviewed) {
            return json::Value::array({value_of(reviewed, Colour::black), value_of(reviewed, Colour::white)});
        }};
}

/// This is the one definition of a review in JSON. The OpenAPI description takes its schema, Python builds
/// its `Analysis` from its output, and a test of the npm package checks `Analysis` in types.ts against that
/// output.
const json::Shape<ReviewedGame>& review_shape() {
    static const json::Shape<ReviewedGame> shape{{
        {"game", of_type("integer"), [](auto& r) { return r.number; }},
        pair_field("players", of_type("string"),
                   [](auto& r, Colour side) { return r.game.info.names[side]; }),
        {"opening", of_type({"string", "null"}), [](auto& r) { return json::opening_of(r.game); }},
        {"searcher", of_type("string"), [](auto& r) { return r.review.searcher; }},
        {"moves", json::array_of(ply_shape().schema()), reviewed_moves},
        {"value", of_type("number", "Of the last position, for Black"),
         [](auto& r) { return json::score(r.review.last_value); }},
        {"kind", schema_named("Kind"), [](auto& r) { return to_string(r.review.last_kind); }},
        {"turned", of_type({"integer", "null"}, "The number of the move that decided the game"),
         turning_move},
        pair_field("lost", of_type("number"),
                   [](auto& r, Colour side) { return json::score(r.review.total_loss(side)); }),
        pair_field("phases", phases_shape().schema(),
                   [](auto& r, Colour side) { return phases_shape().write(r.review.losses(side)); }),
    }};
    return shape;
}

}  // namespace

std::string review_as_text(std::size_t number, const Game& game, const GameReview& review) {
    constexpr std::size_t longest_shown_line = 10;
    std::string text = fmt::format("game {}: {} - {}\n", number, one_line(player_name(game, Colour::black)),
                                   one_line(player_name(game, Colour::white)));
    if (const auto name = opening_name(game)) text += fmt::format("opening: {}\n", *name);
    text += fmt::format("searched by {}{}\n", one_line(review.searcher), describe_depths_reached(review));
    text += "move  side   played   value  kind       lost  best     value  line\n";
    for (const PlyReview& ply : review.plies) {
        std::vector<std::string> line = variation_of(ply.best);
        line.resize(std::min(line.size(), longest_shown_line));
        text += fmt::format("{:4}  {}  {:6} {:>7}  {:8} {:>6}  {:6} {:>7}  {}\n", ply.number,
                            to_string(ply.position.mover), to_string(ply.played.move),
                            format_score(ply.played.score), to_string(ply.played.kind),
                            ply.is_dealt ? "dealt" : format_score(ply.loss()), to_string(ply.best.move),
                            format_score(ply.best.score), join(line, " "));
    }
    text += fmt::format("{} for black: {}\n", game.position().board.is_over() ? "result" : "value",
                        format_score(review.last_value));
    if (const auto turn = review.turning_point())
        text += fmt::format("the game turned at move {}: {}\n", turn->number, describe_mistake(*turn));
    for (const Colour colour : both_colours)
        text += fmt::format("{} lost in the {}\n", to_string(colour), describe_phases(review.losses(colour)));
    return text + fmt::format("discs lost: black {}, white {}",
                              format_score(review.total_loss(Colour::black)),
                              format_score(review.total_loss(Colour::white)));
}

json::Value json::of(std::size_t number, const Game& game, const GameReview& review) {
    return review_shape().write({number, game, review});
}

json::Value json::opening_of(const Game& game) {
    const auto name = opening_name(game);
    return name ? json::Value(*name) : json::Value();
}

json::Value json::review_schema() {
    return review_shape().schema();
}

std::string review_as_json(std::size_t number, const Game& game, const GameReview& review) {
    return json::dump(json::of(number, game, review));
}

std::string summary_as_text(const PlayerSummary& player) {
    const double per_move = player.total_loss() / static_cast<double>(std::max<std::size_t>(player.moves, 1));
    std::string text =
        fmt::format("{}: games {}, discs lost {}, or {} a move; {}", one_line(player.name), player.games,
                    format_score(player.total_loss()), format_score(per_move), describe_phases(player.lost));
    for (const auto& [game, ply] : player.worst)
        text += fmt::format("\n  game {}, move {}: {}", game, ply.number, describe_mistake(ply));
    return text;
}

std::string summary_as_json(const PlayerSummary& player) {
    json::Value worst = json::Value::array();
    for (const auto& [game, ply] : player.worst) {
        worst.push_back(ply_shape().write(ply));
        worst.back()["game"] = game;
    }
    return json::dump({{"player", player.name},
                       {"games", player.games},
                       {"moves", player.moves},
                       {"lost", json::score(player.total_loss())},
                       {"phases", phases_shape().write(player.lost)},
                       {"worst", worst},
                       {"searcher", player.searcher}});
}

}  // namespace outflank
