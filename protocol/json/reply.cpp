#include "engine/records/board_text.hpp"
#include "protocol/json/request.hpp"
#include "protocol/report/json.hpp"
#include "protocol/report/report.hpp"

namespace outflank {
namespace {

std::string reply_text(std::string_view id, const json::Value& fields) {
    json::Value object = json::Value::object();
    if (!id.empty()) object["id"] = json::number(id);
    object.update(fields);
    return json::dump(object);
}

json::Value legal_fields(const Answer& answer) {
    const Position& position = answer.game.position();
    json::Value fields{{"board", format_board(position)}, {"legal", json::Value::array()}};
    for (const Move move : answer.legal) fields["legal"].push_back(to_string(move));
    if (position.board.is_over()) fields["score"] = position.board.final_score().value;
    return fields;
}

json::Value fields_of(Operation operation, const Answer& answer) {
    if (operation == Operation::legal) return legal_fields(answer);
    if (operation == Operation::analyze) return json::of(1, answer.game, answer.review);
    if (operation == Operation::move) return {{"move", to_string(answer.result.moves.front().move)}};
    return json::of(answer.game.position(), answer.result, answer.time, answer.searcher);
}

}  // namespace

JsonReply error_reply(std::string_view id, std::string_view message, ReplyStatus status) {
    return {status, reply_text(id, {{"error", message}})};
}

JsonReply version_reply(std::string_view id) {
    return {ReplyStatus::answered, reply_text(id, {{"name", "Outflank"}, {"version", program_version()}})};
}

JsonReply cancel_reply(std::string_view id, bool was_found) {
    return {ReplyStatus::answered, reply_text(id, {{"cancelled", was_found}})};
}

JsonReply answer_request(const AnalysisEngine& oracle, std::string_view id, const AnalysisJob& query,
                         const std::stop_token& stop, const PartialListener& on_partial) {
    const Stopwatch stopwatch;
    const auto send_partial = [&](json::Value fields) {
        fields["partial"] = true;
        on_partial(reply_text(id, fields));
    };
    SearchCallbacks watch{.stop = stop};
    if (on_partial) {
        watch.on_progress = [&](const SearchResult& so_far) {
            send_partial(fields_of(query.operation,
                                   {.game = query.game, .result = so_far, .time = stopwatch.elapsed()}));
        };
        watch.on_value = [&](std::size_t plies, double for_black) {
            send_partial({{"plies", plies}, {"value", json::number(format_score(for_black))}});
        };
    }
    try {
        const Answer answer = oracle.answer(query, watch);
        json::Value fields = fields_of(query.operation, answer);
        if (answer.was_stopped) fields["stopped"] = true;
        return {ReplyStatus::answered, reply_text(id, fields)};
    } catch (const std::exception& error) {
        return error_reply(id, error.what(), ReplyStatus::failed);
    }
}

std::string answer_json(const AnalysisEngine& oracle, std::string_view request, const std::stop_token& stop,
                        const PartialListener& on_partial) {
    const JsonRequest read = parse_request(request);
    if (read.refusal) return read.refusal->text;
    if (read.kind == JsonRequest::Kind::version) return version_reply(read.id).text;
    if (read.kind == JsonRequest::Kind::cancel) return cancel_reply(read.id, false).text;
    try {
        return answer_request(oracle, read.id, oracle.check(read.query), stop,
                              read.wants_progress ? on_partial : PartialListener{})
            .text;
    } catch (const std::exception& error) {
        return error_reply(read.id, error.what()).text;
    }
}

}  // namespace outflank
