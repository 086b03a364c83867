#include "protocol/report/json.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/utf8.hpp"
#include "engine/records/board_text.hpp"
#include "protocol/report/json_schema.hpp"
#include "protocol/report/report.hpp"

namespace outflank::json {
namespace {

const Shape<RatedMove>& hint_shape() {
    static const Shape<RatedMove> shape{{
        {"move", schema_named("Square"), [](auto& rated) { return to_string(rated.move); }},
        {"score", of_type("number"), [](auto& rated) { return score(rated.score); }},
        {"kind", schema_named("Kind"), [](auto& rated) { return to_string(rated.kind); }},
        {"depth", of_type("integer"), [](auto& rated) { return rated.depth; }},
        {"pv", array_of(schema_named("Square")), variation_of},
    }};
    return shape;
}

struct SearchedPosition {
    const Position& position;
    const SearchResult& result;
    Seconds time;
    std::string_view searcher;
};

Value searcher_of(const SearchedPosition& searched) {
    return searched.searcher.empty() || searched.result.moves.empty() ? Value() : Value(searched.searcher);
}

const Shape<SearchedPosition>& search_shape() {
    static const Shape<SearchedPosition> shape{{
        {"board", schema_named("Board"), [](auto& s) { return format_board(s.position); }},
        {"moves", array_of(schema_named("Hint"), "Best first"), [](auto& s) { return of(s.result.moves); }},
        {.name = "score",
         .schema = final_score_schema(),
         .value_of = [](auto& s) { return final_score(s.position.board); },
         .is_optional = true},
        {.name = "searcher",
         .schema = of_type("string", "What searched the position, and with what limit"),
         .value_of = searcher_of,
         .is_optional = true},
        {"nodes", of_type("integer"), [](auto& s) { return s.result.nodes; }},
        {"seconds", of_type("number"), [](auto& s) { return fixed(s.time.count(), 6); }},
    }};
    return shape;
}

void append_string(std::string& line, const std::string& bytes) {
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (std::ranges::all_of(bytes, is_plain)) {
        line.append(1, '"').append(bytes).append(1, '"');
        return;
    }
    // JSON allows DEL and the C1 controls unescaped, but a terminal would obey them.
    const std::string text = as_utf8(bytes);
    const bool escapes_all_but_ascii = one_line(text) != text;
    line += Value(text).dump(-1, ' ', escapes_all_but_ascii);
}

void append_value(std::string& line, const Value& value) {
    if (value.is_string()) {
        append_string(line, value.get_ref<const std::string&>());
    } else if (value.is_binary()) {
        line.append(value.get_binary().begin(), value.get_binary().end());
    } else if (value.is_primitive()) {
        line += value.dump();
    } else {
        line += value.is_object() ? '{' : '[';
        for (auto item = value.begin(); item != value.end(); ++item) {
            if (item != value.begin()) line += ',';
            if (value.is_object()) {
                append_string(line, item.key());
                line += ':';
            }
            append_value(line, *item);
        }
        line += value.is_object() ? '}' : ']';
    }
}

}  // namespace

Value number(std::string_view digits) {
    return Value::binary(std::vector<std::uint8_t>(digits.begin(), digits.end()));
}

Value fixed(double value, int places) {
    return std::isfinite(value) ? number(fmt::format("{:.{}f}", value + 0.0, places)) : Value();
}

Value score(double value) {
    return number(format_score(value));
}

Value of(const RatedMove& rated) {
    return hint_shape().write(rated);
}

Value hint_schema() {
    return hint_shape().schema();
}

Value of(const std::vector<RatedMove>& moves) {
    Value array = Value::array();
    for (const RatedMove& rated : moves) array.push_back(of(rated));
    return array;
}

Value final_score(Board board) {
    return board.is_over() ? Value(board.final_score().value) : Value();
}

Value final_score_schema() {
    return of_type("integer", "Only in a finished game: its result, for the side to move in board");
}

Value of(const Position& position, const SearchResult& result, Seconds time, std::string_view searcher) {
    return search_shape().write({position, result, time, searcher});
}

Value search_schema() {
    return search_shape().schema();
}

std::string dump(const Value& value) {
    std::string line;
    append_value(line, value);
    return line;
}

}  // namespace outflank::json
