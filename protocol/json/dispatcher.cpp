#include "protocol/json/dispatcher.hpp"

#include <algorithm>

namespace outflank {
namespace {

/// By default a request gets one worker's share of the threads and the hash.
AnalysisEngine engine_for_workers(Settings settings, const FilePolicy& files, const BatchLimits& limits) {
    const int workers = settings.process.threads;
    settings.process = settings.process.divided_among(workers);
    Allowance allowance;
    if (limits.most_time)
        allowance = {.threads = workers,
                     .hash_mebibytes = settings.process.hash_mebibytes,
                     .move_time = limits.most_time};
    return {std::move(settings), files, allowance};
}

}  // namespace

Dispatcher::Dispatcher(const Settings& settings, const FilePolicy& files, BatchLimits limits)
    : engine_(engine_for_workers(settings, files, limits)), runner_(settings.process.threads, limits) {}

void Dispatcher::submit(CallerId caller, const JsonRequest& request, const Deliver& deliver) {
    if (!request.refusal && request.kind == JsonRequest::Kind::cancel)
        return deliver(cancel_reply(request.id, runner_.cancel(caller, request.target) > 0));
    if (!request.refusal && request.kind == JsonRequest::Kind::cancel_all)
        return deliver(cancel_all_reply(request.id, runner_.cancel(caller)));
    std::variant<JsonReply, AnalysisJob> next = reply_or_job(engine_, request);
    if (auto* const reply = std::get_if<JsonReply>(&next)) return deliver(std::move(*reply));

    BatchTask task{.share = std::get<AnalysisJob>(next).resources,
                   .priority = request.priority,
                   .owner = caller,
                   .name = request.id};
    task.work = [job = std::get<AnalysisJob>(std::move(next)), id = request.id,
                 wants_progress = request.wants_progress, deliver,
                 waiting = Stopwatch()](const BatchWorker& worker) mutable {
        // The mover's clock has been running while the request waited.
        if (job.clock) job.clock->main = std::max(job.clock->main - waiting.elapsed(), Seconds{0});
        PartialListener on_partial;
        if (wants_progress)
            on_partial = [&](std::string_view text) { deliver({ReplyStatus::partial, std::string(text)}); };
        JsonReply last = job_reply(
            id, job, [&](const SearchCallbacks& callbacks) { return worker.run(job, callbacks); },
            on_partial);
        worker.mark_answered();
        deliver(std::move(last));
    };
    task.on_refusal = [id = request.id, deliver](std::string_view reason) {
        deliver(error_reply(id, reason, ReplyStatus::busy));
    };
    runner_.submit(std::move(task));
}

}  // namespace outflank
