#include "engine/records/board_text.hpp"
#include "protocol/json/request.hpp"
#include "protocol/report/json.hpp"
#include "protocol/report/report.hpp"

namespace outflank {
namespace {

std::string reply_text(std::string_view id, const json::Value& fields) {
    if (id.empty()) return json::dump(fields);
    json::Value object{{"id", json::number(id)}};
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
    if (operation == Operation::analyze) return json::of(1, answer.game, answer.review);
    if (operation == Operation::move) return {{"move", to_string(answer.result.moves.front().move)}};
    return json::of(answer.game.position(), answer.result, answer.time, answer.searcher);
}

}  // namespace

JsonReply error_reply(std::string_view id, std::string_view message, ReplyStatus status) {
    return {status, reply_text(id, {{"error", message}})};
}

JsonReply cancel_reply(std::string_view id, bool was_found) {
    return {ReplyStatus::answered, reply_text(id, {{"cancelled", was_found}})};
}

std::variant<JsonReply, AnalysisJob> reply_or_job(const AnalysisEngine& engine, const JsonRequest& request) {
    if (request.refusal) return *request.refusal;
    if (request.kind == JsonRequest::Kind::cancel) return cancel_reply(request.id, false);
    if (request.kind == JsonRequest::Kind::version)
        return JsonReply{ReplyStatus::answered,
                         reply_text(request.id, {{"name", "Outflank"}, {"version", program_version()}})};
    try {
        AnalysisJob job = engine.check(request.query);
        if (job.operation != Operation::legal) return job;
        return JsonReply{ReplyStatus::answered, reply_text(request.id, legal_fields(engine.answer(job)))};
    } catch (const Error& error) {
        return error_reply(request.id, error.what());
    } catch (const std::exception& error) {
        return error_reply(request.id, error.what(), ReplyStatus::failed);
    }
}

JsonReply job_reply(std::string_view id, const AnalysisJob& job,
                    const std::function<Answer(SearchCallbacks)>& run, const PartialListener& on_partial) {
    const Stopwatch stopwatch;
    const auto send_partial = [&](json::Value fields) {
        fields["partial"] = true;
        on_partial(reply_text(id, fields));
    };
    SearchCallbacks callbacks;
    if (on_partial) {
        callbacks.on_progress = [&](const SearchResult& so_far) {
            send_partial(
                fields_of(job.operation, {.game = job.game, .result = so_far, .time = stopwatch.elapsed()}));
        };
        callbacks.on_value = [&](std::size_t plies, double for_black) {
            send_partial({{"plies", plies}, {"value", json::score(for_black)}});
        };
    }
    try {
        const Answer answer = run(std::move(callbacks));
        json::Value fields = fields_of(job.operation, answer);
        if (answer.was_stopped) fields["stopped"] = true;
        return {ReplyStatus::answered, reply_text(id, fields)};
    } catch (const std::exception& error) {
        return error_reply(id, error.what(), ReplyStatus::failed);
    }
}

std::string answer_json(const AnalysisEngine& engine, std::string_view request, const std::stop_token& stop,
                        const PartialListener& on_partial) {
    const JsonRequest read = parse_request(request);
    const std::variant<JsonReply, AnalysisJob> next = reply_or_job(engine, read);
    if (const auto* const reply = std::get_if<JsonReply>(&next)) return reply->text;
    const auto& job = std::get<AnalysisJob>(next);
    const auto run = [&](SearchCallbacks callbacks) {
        callbacks.stop = stop;
        return engine.answer(job, callbacks);
    };
    return job_reply(read.id, job, run, read.wants_progress ? on_partial : PartialListener{}).text;
}

}  // namespace outflank
