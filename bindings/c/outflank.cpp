// Everything else in the library is hidden.
#pragma GCC visibility push(default)
#include "bindings/c/include/outflank.h"
#pragma GCC visibility pop

#include <algorithm>
#include <array>
#include <exception>
#include <stop_token>
#include <string>
#include <utility>
#include <variant>

#include "bindings/shared/host.hpp"
#include "engine/base/text.hpp"
#include "engine/base/utf8.hpp"
#include "engine/search/kernel_set.hpp"
#include "protocol/json/request.hpp"
#include "protocol/report/report.hpp"

struct outflank_engine {
    outflank::HostEngine host;
};

struct outflank_stop {
    std::stop_source source;
};

namespace outflank {
namespace {

static_assert(OUTFLANK_ESTIMATE == static_cast<int>(ScoreKind::estimate) &&
              OUTFLANK_BOOK == static_cast<int>(ScoreKind::book) &&
              OUTFLANK_WLD == static_cast<int>(ScoreKind::wld) &&
              OUTFLANK_EXACT == static_cast<int>(ScoreKind::exact));

thread_local std::string last_message;
thread_local const char* last_error = "";

void note_failure(const char* message) noexcept {
    try {
        last_message = as_utf8(message);
        last_error = last_message.c_str();
    } catch (const std::exception&) {
        last_error = "out of memory";
    }
}

/// Turns an exception into the value `failed`, with a message for `outflank_error`.
template <class Result, class Action>
Result guarded(Result failed, Action action) noexcept {
    try {
        return action();
    } catch (const std::exception& error) {
        note_failure(error.what());
    } catch (...) {
        note_failure("an exception of an unknown type");
    }
    return failed;
}

template <class Value>
Value* non_null(Value* argument, std::string_view name) {
    if (argument == nullptr) throw Error("{} is NULL", name);
    return argument;
}

/// Waits for the job's turn, and runs it on this thread. Calls that share a stop count as one caller's.
Answer run_in_turn(const HostEngine& host, const AnalysisJob& job, const outflank_stop* stop,
                   SearchCallbacks callbacks = {}, int priority = 0, std::string id = {}) {
    // A cancel must not trigger the caller's stop, which would also cut short that caller's later searches.
    std::stop_source own_stop;
    const std::stop_callback pass_on(stop != nullptr ? stop->source.get_token() : std::stop_token(),
                                     [&] { own_stop.request_stop(); });
    CallQueue::Ticket ticket(host.calls,
                             {.stop = own_stop, .priority = priority, .caller = stop, .name = std::move(id)});
    ticket.wait_for_turn();
    callbacks.stop = own_stop.get_token();
    return host.analysis.answer(job, callbacks);
}

SearchResult search_for(Operation operation, const outflank_engine* engine, const char* position, int count,
                        const outflank_stop* stop) {
    const HostEngine& host = non_null(engine, "engine")->host;
    const AnalysisRequest request{
        .operation = operation, .position = non_null(position, "position"), .move_count = count};
    return run_in_turn(host, host.analysis.check(request), stop).result;
}

JsonReply last_reply(const HostEngine& host, const JsonRequest& request, const outflank_stop* stop,
                     const PartialListener& on_partial) {
    if (!request.refusal && request.kind == JsonRequest::Kind::cancel)
        return cancel_reply(request.id, host.calls.cancel(stop, request.target) > 0);
    if (!request.refusal && request.kind == JsonRequest::Kind::cancel_all)
        return cancel_all_reply(request.id, host.calls.cancel(stop));
    const std::variant<JsonReply, AnalysisJob> next = reply_or_job(host.analysis, request);
    if (const auto* const reply = std::get_if<JsonReply>(&next)) return *reply;
    const auto& job = std::get<AnalysisJob>(next);
    const auto run = [&](SearchCallbacks callbacks) {
        return run_in_turn(host, job, stop, std::move(callbacks), request.priority, request.id);
    };
    return job_reply(request.id, job, run, request.wants_progress ? on_partial : PartialListener{});
}

const char* lasting_name(Move move) {
    static const auto names = [] {
        std::array<std::array<char, sizeof "pass">, index(Move::pass) + 1> all{};
        for (std::size_t i = 0; i < all.size(); ++i)
            std::ranges::copy(to_string(static_cast<Move>(i)), all[i].begin());
        return all;
    }();
    return names.at(index(move)).data();
}

}  // namespace
}  // namespace outflank

using namespace outflank;

outflank_engine* outflank_open(const char* const* settings) {
    return guarded<outflank_engine*>(nullptr, [&] {
        SettingChanges changes;
        for (; settings != nullptr && settings[0] != nullptr; settings += 2) {
            if (settings[1] == nullptr) throw Error("the setting {} has no value", excerpt(settings[0]));
            changes.emplace_back(settings[0], settings[1]);
        }
        // A host may well pass on requests from the network.
        return new outflank_engine{HostEngine(changes, /*requests_may_name_files=*/false)};
    });
}

void outflank_close(outflank_engine* engine) {
    delete engine;
}

const char* outflank_error() {
    return last_error;
}

outflank_stop* outflank_stop_new() {
    return guarded<outflank_stop*>(nullptr, [] { return new outflank_stop; });
}

void outflank_stop_request(outflank_stop* stop) {
    if (stop != nullptr) stop->source.request_stop();
}

void outflank_stop_free(outflank_stop* stop) {
    delete stop;
}

const char* outflank_move(const outflank_engine* engine, const char* position, const outflank_stop* stop) {
    return guarded<const char*>(nullptr, [&] {
        return lasting_name(search_for(Operation::move, engine, position, 1, stop).moves.front().move);
    });
}

int outflank_hint(const outflank_engine* engine, const char* position, outflank_rated_move* moves, int count,
                  const outflank_stop* stop) {
    return guarded(-1, [&] {
        non_null(moves, "moves");
        const SearchResult result = search_for(Operation::hint, engine, position, count, stop);
        const int found = std::min(count, static_cast<int>(result.moves.size()));
        std::transform(result.moves.begin(), result.moves.begin() + found, moves, [](const RatedMove& rated) {
            return outflank_rated_move{.move = lasting_name(rated.move),
                                       .score = shown_score(rated.score),
                                       .kind = static_cast<outflank_kind>(rated.kind),
                                       .depth = rated.depth};
        });
        return found;
    });
}

char* outflank_request(const outflank_engine* engine, const char* request, const outflank_stop* stop,
                       outflank_listener on_partial, void* context) {
    return guarded<char*>(nullptr, [&] {
        PartialListener listener;
        if (on_partial != nullptr)
            listener = [&](std::string_view reply) { on_partial(std::string(reply).c_str(), context); };
        const HostEngine& host = non_null(engine, "engine")->host;
        const std::string reply =
            last_reply(host, parse_request(non_null(request, "request")), stop, listener).text;
        char* const copy = new char[reply.size() + 1]{};
        std::ranges::copy(reply, copy);
        return copy;
    });
}

// NOLINTNEXTLINE(readability-non-const-parameter): it takes what `outflank_request` gave.
void outflank_free(char* reply) {
    delete[] reply;
}

// NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): both are views of literals.
const char* outflank_version() {
    return program_version().data();
}

const char* outflank_kernels() {
    return guarded<const char*>(nullptr, [] { return chosen_kernels().name.data(); });
}
// NOLINTEND(bugprone-suspicious-stringview-data-usage)
