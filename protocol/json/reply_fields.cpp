#include "protocol/json/reply_fields.hpp"

#include "engine/book/opening_names.hpp"
#include "engine/records/board_text.hpp"
#include "protocol/json/schemas.hpp"
#include "protocol/report/report.hpp"

namespace outflank {
namespace {

using json::array_of;
using json::of_type;
using json::schema_named;

/// A move, and the position after it.
struct PlayedTurn {
    Position position;
    Move move = Move::none;
    Bitboard flipped = 0;
};

/// The pass that `move` gives in a finished game changes nothing, not even the side to move.
PlayedTurn turn_after(const Position& position, Move move) {
    if (position.board.is_over()) return {position, move};
    return {position.after(move), move, move == Move::pass ? 0 : position.board.flips(move)};
}

template <class Moves>
json::Value move_names(const Moves& moves) {
    json::Value names = json::Value::array();
    for (const Move move : moves) names.push_back(to_string(move));
    return names;
}

json::Value disc_counts(const PlayedTurn& turn) {
    return json::Value::array(
        {count(turn.position.discs(Colour::black)), count(turn.position.discs(Colour::white))});
}

const json::Shape<PlayedTurn>& turn_shape() {
    static const json::Shape<PlayedTurn> shape{{
        {"move", schema_named("Square"), [](auto& turn) { return to_string(turn.move); }},
        {"board", schema_named("Board"), [](auto& turn) { return format_board(turn.position); }},
        {"flipped", array_of(schema_named("Square"), "The discs that the move turned over"),
         [](auto& turn) { return move_names(Squares(turn.flipped)); }},
        {"discs", array_of(of_type("integer"), "Black's, then White's"), disc_counts},
        {"legal",
         array_of(schema_named("Square"), "Only the pass if that is forced, and empty once the game is over"),
         [](auto& turn) { return move_names(legal_moves(turn.position.board)); }},
        {"over", of_type("boolean"), [](auto& turn) { return turn.position.board.is_over(); }},
        {.name = "score",
         .schema = json::final_score_schema(),
         .value_of = [](auto& turn) { return json::final_score(turn.position.board); },
         .is_optional = true},
    }};
    return shape;
}

/// A turn without its move.
const json::Shape<PlayedTurn>& legal_shape() {
    static const json::Shape<PlayedTurn> shape = [] {
        json::Shape<PlayedTurn> part = turn_shape();
        std::erase_if(part.fields,
                      [](const auto& field) { return field.name == "move" || field.name == "flipped"; });
        return part;
    }();
    return shape;
}

const json::Shape<Game>& opening_shape() {
    static const json::Shape<Game> shape{{
        {"opening", of_type({"string", "null"}, "The last named position that the game has passed through"),
         json::opening_of},
    }};
    return shape;
}

const json::Shape<Answer>& book_shape() {
    static const json::Shape<Answer> shape{{
        {"board", schema_named("Board"), [](auto& answer) { return format_board(answer.game.position()); }},
        {"moves", array_of(schema_named("Hint"), "Empty if the position is not in the book"),
         [](auto& answer) { return json::of(answer.result.moves); }},
    }};
    return shape;
}

struct ReviewProgress {
    std::size_t plies;
    ValueForBlack value;
};

const json::Shape<ReviewProgress>& review_progress_shape() {
    static const json::Shape<ReviewProgress> shape{{
        {"plies", of_type("integer", "The plies before the position, passes included"),
         [](auto& progress) { return progress.plies; }},
        {"value", of_type("number", "For Black"),
         [](auto& progress) { return json::score(progress.value.score); }},
        {"kind", schema_named("Kind"), [](auto& progress) { return to_string(progress.value.kind); }},
    }};
    return shape;
}

json::Shape<std::string_view> version_shape() {
    return {{
        {"name", of_type("string"), [](auto&) { return "Outflank"; }},
        {"version", of_type("string"), [](auto& version) { return version; }},
    }};
}

/// The shape of an object whose only field holds the whole value.
template <class Thing>
json::Shape<Thing> single_field(const char* name, const json::Value& schema) {
    json::Shape<Thing> shape;
    shape.fields.push_back({name, schema, [](const Thing& thing) { return thing; }});
    return shape;
}

json::Shape<bool> cancel_shape() {
    return single_field<bool>("cancelled", of_type("boolean", "Whether the target was cut short"));
}

json::Shape<std::size_t> cancel_all_shape() {
    return single_field<std::size_t>("cancelled", of_type("integer", "How many requests were cut short"));
}

json::Shape<std::string_view> error_shape() {
    return single_field<std::string_view>("error", of_type("string"));
}

}  // namespace

json::Value answer_fields(Operation operation, const Answer& answer) {
    const Position& position = answer.game.position();
    switch (operation) {
        case Operation::hint:
        case Operation::solve: break;
        case Operation::move:
        case Operation::play:
            return turn_shape().write(turn_after(position, answer.result.moves.front().move));
        case Operation::analyze: return json::of(1, answer.game, answer.review);
        case Operation::legal: return legal_shape().write({position});
        case Operation::opening: return opening_shape().write(answer.game);
        case Operation::book: return book_shape().write(answer);
        case Operation::games: return json::of(position, answer.games);
    }
    return json::of(position, answer.result, answer.time, answer.searcher);
}

json::Value review_progress_fields(std::size_t plies, ValueForBlack value) {
    return review_progress_shape().write({plies, value});
}

json::Value version_fields() {
    return version_shape().write(program_version());
}

json::Value cancel_fields(bool was_found) {
    return cancel_shape().write(was_found);
}

json::Value cancel_all_fields(std::size_t count) {
    return cancel_all_shape().write(count);
}

json::Value error_fields(std::string_view message) {
    return error_shape().write(message);
}

json::Value reply_schemas() {
    json::Value schemas{{"Hints", json::search_schema()},
                        {"Turn", turn_shape().schema()},
                        {"Review", json::review_schema()},
                        {"ReviewProgress", review_progress_shape().schema()},
                        {"Legal", legal_shape().schema()},
                        {"Opening", opening_shape().schema()},
                        {"Book", book_shape().schema()},
                        {"Games", json::games_schema()},
                        {"Version", version_shape().schema()},
                        {"Cancelled", cancel_shape().schema()},
                        {"CancelledAll", cancel_all_shape().schema()},
                        {"Error", error_shape().schema()}};
    for (json::Value& reply : schemas) reply["properties"]["id"] = schema_named("Id");
    for (const char* reply : {"Hints", "Turn", "Review"}) {
        schemas[reply]["properties"]["stopped"] =
            json::only_true("The search was cut short, and this is the best found so far.");
    }
    for (const char* reply : {"Hints", "Turn", "ReviewProgress"})
        schemas[reply]["properties"]["partial"] =
            json::only_true("This is progress. The last reply is still to come.");
    schemas["Hint"] = json::hint_schema();
    schemas["Square"] = {{"type", "string"}, {"pattern", "^([a-h][1-8]|pass)$"}};
    schemas["Board"] = {{"type", "string"}, {"pattern", "^[XO-]{64} [XO]$"}};
    for (const ScoreKind kind : {ScoreKind::estimate, ScoreKind::book, ScoreKind::wld, ScoreKind::exact})
        schemas["Kind"]["enum"].push_back(to_string(kind));
    return schemas;
}

}  // namespace outflank
