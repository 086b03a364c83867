#include "protocol/report/review_report.hpp"

#include <fmt/format.h>

#include "engine/base/utf8.hpp"
#include "engine/book/opening_names.hpp"
#include "engine/records/board_text.hpp"
#include "protocol/report/json.hpp"
#include "protocol/report/report.hpp"

namespace outflank {

std::string review_as_text(std::size_t number, const Game& game, const GameReview& review) {
    constexpr std::size_t longest_shown_line = 10;
    std::string text = fmt::format("game {}: {} - {}\n", number, one_line(player_name(game, Colour::black)),
                                   one_line(player_name(game, Colour::white)));
    if (const auto name = opening_name(game)) text += fmt::format("opening: {}\n", *name);
    text += "move  side   played   value  kind       lost  best     value  line\n";
    for (const PlyReview& ply : review.plies) {
        std::vector<std::string> line = variation_of(ply.best);
        line.resize(std::min(line.size(), longest_shown_line));
        text +=
            fmt::format("{:4}  {}  {:6} {:>7}  {:8} {:>6}  {:6} {:>7}  {}\n", ply.number,
                        to_string(ply.position.mover), to_string(ply.played.move),
                        format_score(ply.played.score), to_string(ply.played.kind), format_score(ply.loss()),
                        to_string(ply.best.move), format_score(ply.best.score), join(line, " "));
    }
    text += fmt::format("{} for black: {}\n", game.position().board.is_over() ? "result" : "value",
                        format_score(review.last_value));
    if (const auto turn = review.turning_point()) {
        text += fmt::format("the game turned at move {}: {} played {} ({}) instead of {} ({})\n",
                            turn->number, to_string(turn->position.mover), to_string(turn->played.move),
                            format_score(turn->played.score), to_string(turn->best.move),
                            format_score(turn->best.score));
    }
    return text + fmt::format("discs lost: black {}, white {}",
                              format_score(review.total_loss(Colour::black)),
                              format_score(review.total_loss(Colour::white)));
}

json::Value json::of(std::size_t number, const Game& game, const GameReview& review) {
    const auto score = [](double value) { return json::number(format_score(value)); };
    json::Value moves = json::Value::array();
    for (const PlyReview& ply : review.plies) {
        moves.push_back({{"number", ply.number},
                         {"colour", to_string(ply.position.mover)},
                         {"board", format_board(ply.position)},
                         {"move", to_string(ply.played.move)},
                         {"score", score(ply.played.score)},
                         {"kind", to_string(ply.played.kind)},
                         {"lost", score(ply.loss())},
                         {"best", json::of(ply.best)}});
    }
    const auto name = opening_name(game);
    const auto turn = review.turning_point();
    return {{"game", number},
            {"players", {game.info.names.black, game.info.names.white}},
            {"opening", name ? json::Value(*name) : json::Value()},
            {"moves", moves},
            {"value", score(review.last_value)},
            {"turned", turn ? json::Value(turn->number) : json::Value()},
            {"lost", {score(review.total_loss(Colour::black)), score(review.total_loss(Colour::white))}}};
}

std::string review_as_json(std::size_t number, const Game& game, const GameReview& review) {
    return json::dump(json::of(number, game, review));
}

}  // namespace outflank
