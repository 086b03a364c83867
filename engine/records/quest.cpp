#include "engine/records/quest.hpp"

#include <nlohmann/json.hpp>

#include "engine/base/error.hpp"
#include "engine/base/values.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

using Json = nlohmann::json;

/// The keys that lead to a value, such as `{"players", "0", "name"}`. A number indexes an array.
using JsonPath = std::initializer_list<std::string_view>;

const Json* find_in(const Json& root, JsonPath path) {
    const Json* value = &root;
    for (const std::string_view key : path) {
        if (value->is_array()) {
            const auto index = static_cast<std::size_t>(to_integer(key).value_or(-1));
            if (index >= value->size()) return nullptr;
            value = &(*value)[index];
        } else if (const auto found = value->find(key); found != value->end()) {
            value = &*found;
        } else {
            return nullptr;
        }
    }
    return value;
}

std::string text_in(const Json& value, JsonPath path) {
    const Json* const found = find_in(value, path);
    return found != nullptr && found->is_string() ? found->get<std::string>() : "";
}

/// A number may also be written as text.
std::optional<double> number_in(const Json& value, JsonPath path) {
    const Json* const found = find_in(value, path);
    return to_modest_real(found != nullptr && found->is_number() ? found->dump() : text_in(value, path));
}

std::optional<Seconds> milliseconds_in(const Json& value, JsonPath path) {
    const std::optional<double> number = number_in(value, path);
    return number && *number >= 0 ? std::optional(Seconds(*number / 1000)) : std::nullopt;
}

/// A status such as `LOSE:RESIGN` or `WIN:TIMEUP` is seen from the side whose turn it is.
void read_status(Game& game, std::string_view status) {
    const Position& position = game.position();
    if (status.starts_with("DRAW")) game.info.result = 0;
    const bool is_loss = status.starts_with("LOSE:");
    if (position.board.is_over() || (!is_loss && !status.starts_with("WIN:"))) return;
    const Position turn = position.board.must_pass() ? position.after(Move::pass) : position;
    game.info.result = turn.for_black(is_loss ? -best_result.value : best_result.value);
    game.info.ending = status.ends_with(":TIMEUP") ? Ending::timed_out : Ending::resigned;
}

Game parse_quest(std::string_view text) {
    const Json message = Json::parse(text, nullptr, false);
    if (message.is_discarded()) throw Error("this is not JSON");
    const Json* const wrapped = find_in(message, {"args", "0"});
    const Json& record = wrapped != nullptr ? *wrapped : message;
    const Json* const moves = find_in(record, {"position", "moves"});
    if (moves == nullptr || !moves->is_array())
        throw Error("this is not an Othello Quest game: it has no position.moves");

    Game game = at_place("startPos", [&] {
        return parse_position(text_in(record, {"position", "startPos"}));
    });
    const int dealt_moves = game.move_number() - 1;
    std::string status;
    for (const Json& item : *moves) {
        status = upper_case(text_in(item, {"s"}));
        // The entry that says how a game ended has no square.
        if (find_in(item, {"m"}) == nullptr && find_in(item, {"s"}) != nullptr) continue;
        const std::string square = text_in(item, {"m"});
        const std::optional<Move> move = square == "-" ? Move::pass : to_move(square);
        if (!move) throw Error("move {}: {} is not a move", game.move_number(), excerpt(square));
        game.play({.move = *move, .time = milliseconds_in(item, {"t"})});
    }
    game.info = {
        .place = "Othello Quest",
        .date = text_in(record, {"created"}),
        .names = {text_in(record, {"players", "0", "name"}), text_in(record, {"players", "1", "name"})},
        .ratings = {number_in(record, {"players", "0", "oldR"}), number_in(record, {"players", "1", "oldR"})},
        .dealt_moves = dealt_moves};
    read_status(game, status);
    if (const auto main = milliseconds_in(record, {"tcb"}))
        game.info.time_controls = {TimeControl{.main = *main}, TimeControl{.main = *main}};
    return game;
}

}  // namespace

bool looks_like_quest(std::string_view text) {
    return looks_like_json(text, "\"position\"");
}

std::optional<Game> read_quest(LineReader& reader) {
    const std::optional<std::string> record = Framing{'{', measure_object}.take(reader);
    return record ? std::optional(parse_quest(*record)) : std::nullopt;
}

}  // namespace outflank
