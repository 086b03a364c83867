#include "protocol/json/reply_fields.hpp"
#include "protocol/json/request.hpp"

namespace outflank {
namespace {

std::string reply_text(std::string_view id, const json::Value& fields) {
    if (id.empty()) return json::dump(fields);
    json::Value object{{"id", json::number(id)}};
    object.update(fields);
    return json::dump(object);
}

JsonReply answered(std::string_view id, const json::Value& fields) {
    return {ReplyStatus::answered, reply_text(id, fields)};
}

}  // namespace

std::string answer_as_json(Operation operation, const Answer& answer) {
    return json::dump(answer_fields(operation, answer));
}

JsonReply error_reply(std::string_view id, std::string_view message, ReplyStatus status) {
    return {status, reply_text(id, error_fields(message))};
}

JsonReply cancel_reply(std::string_view id, bool was_found) {
    return answered(id, cancel_fields(was_found));
}

JsonReply cancel_all_reply(std::string_view id, std::size_t count) {
    return answered(id, cancel_all_fields(count));
}

std::variant<JsonReply, AnalysisJob> reply_or_job(const AnalysisEngine& engine, const JsonRequest& request) {
    if (request.refusal) return *request.refusal;
    if (request.kind == JsonRequest::Kind::cancel) return cancel_reply(request.id, false);
    if (request.kind == JsonRequest::Kind::cancel_all) return cancel_all_reply(request.id, 0);
    if (request.kind == JsonRequest::Kind::version) return answered(request.id, version_fields());
    try {
        AnalysisJob job = engine.check(request.query);
        if (!is_instant(job.operation)) return job;
        return job_reply(request.id, job, [&](const SearchCallbacks&) { return engine.answer(job); }, {});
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
            send_partial(answer_fields(job.operation,
                                       {.game = job.game, .result = so_far, .time = stopwatch.elapsed()}));
        };
        callbacks.on_value = [&](std::size_t plies, ValueForBlack value) {
            send_partial(review_progress_fields(plies, value));
        };
    }
    try {
        const Answer answer = run(std::move(callbacks));
        json::Value fields = answer_fields(job.operation, answer);
        if (answer.was_stopped) fields["stopped"] = true;
        return answered(id, fields);
    } catch (const RefusedJob& error) {
        return error_reply(id, error.what());
    } catch (const DatabaseLocked& error) {
        return error_reply(id, error.what(), ReplyStatus::busy);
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
