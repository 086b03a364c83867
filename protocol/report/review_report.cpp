#include "protocol/report/review_report.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/utf8.hpp"
#include "engine/book/opening_names.hpp"
#include "engine/records/board_text.hpp"
#include "protocol/report/json.hpp"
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

json::Value json_score(double value) {
    return json::number(format_score(value));
}

json::Value json_of(const PlyReview& ply) {
    json::Value object{{"number", ply.number},
                       {"colour", to_string(ply.position.mover)},
                       {"board", format_board(ply.position)},
                       {"move", to_string(ply.played.move)},
                       {"score", json_score(ply.played.score)},
                       {"kind", to_string(ply.played.kind)},
                       {"lost", json_score(ply.loss())},
                       {"best", json::of(ply.best)}};
    if (ply.is_dealt) object["dealt"] = true;
    return object;
}

json::Value json_of(const PhaseLosses& lost) {
    json::Value object;
    for (std::size_t i = 0; i < lost.size(); ++i) object[std::string(phase_names[i])] = json_score(lost[i]);
    return object;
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
    json::Value moves = json::Value::array();
    for (const PlyReview& ply : review.plies) moves.push_back(json_of(ply));
    const auto name = opening_name(game);
    const auto turn = review.turning_point();
    return {{"game", number},
            {"players", {game.info.names.black, game.info.names.white}},
            {"opening", name ? json::Value(*name) : json::Value()},
            {"searcher", review.searcher},
            {"moves", moves},
            {"value", json_score(review.last_value)},
            {"turned", turn ? json::Value(turn->number) : json::Value()},
            {"lost",
             {json_score(review.total_loss(Colour::black)), json_score(review.total_loss(Colour::white))}},
            {"phases", json::Value::array(
                           {json_of(review.losses(Colour::black)), json_of(review.losses(Colour::white))})}};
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
        worst.push_back(json_of(ply));
        worst.back()["game"] = game;
    }
    return json::dump({{"player", player.name},
                       {"games", player.games},
                       {"moves", player.moves},
                       {"lost", json_score(player.total_loss())},
                       {"phases", json_of(player.lost)},
                       {"worst", worst},
                       {"searcher", player.searcher}});
}

}  // namespace outflank
