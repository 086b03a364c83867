#include "protocol/report/json.hpp"

#include <cmath>

#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "engine/base/utf8.hpp"
#include "engine/records/board_text.hpp"
#include "protocol/report/report.hpp"

namespace outflank::json {

Value number(std::string_view digits) {
    return Value::binary(std::vector<std::uint8_t>(digits.begin(), digits.end()));
}

Value fixed(double value, int places) {
    return std::isfinite(value) ? number(fmt::format("{:.{}f}", value + 0.0, places)) : Value();
}

Value of(const RatedMove& rated) {
    return {{"move", to_string(rated.move)},
            {"score", number(format_score(rated.score))},
            {"kind", to_string(rated.kind)},
            {"depth", rated.depth},
            {"pv", variation_of(rated)}};
}

Value of(const Position& position, const SearchResult& result, Seconds time, std::string_view searcher) {
    Value object{{"board", format_board(position)}, {"moves", Value::array()}};
    for (const RatedMove& rated : result.moves) object["moves"].push_back(of(rated));
    if (position.board.is_over()) object["score"] = position.board.final_score().value;
    if (!searcher.empty() && !result.moves.empty()) object["searcher"] = searcher;
    object["nodes"] = result.nodes;
    object["seconds"] = fixed(time.count(), 6);
    return object;
}

std::string dump(const Value& value) {
    if (value.is_binary()) return {value.get_binary().begin(), value.get_binary().end()};
    if (value.is_string()) {
        // JSON allows DEL and the C1 controls as they are, but a terminal obeys them.
        const std::string text = as_utf8(value.get<std::string>());
        const bool escapes_all_but_ascii = one_line(text) != text;
        return Value(text).dump(-1, ' ', escapes_all_but_ascii);
    }
    if (value.is_primitive()) return value.dump();
    std::vector<std::string> parts;
    for (const auto& item : value.items())
        parts.push_back((value.is_object() ? dump(item.key()) + ':' : "") + dump(item.value()));
    return value.is_object() ? '{' + join(parts, ",") + '}' : '[' + join(parts, ",") + ']';
}

}  // namespace outflank::json
