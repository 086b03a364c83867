#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <string_view>
#include <variant>

#include "protocol/analysis/analysis_engine.hpp"
#include "protocol/json/operations.hpp"

/// JSON requests and their replies, apart from how they travel. Nothing here starts a thread.
namespace outflank {

constexpr std::size_t deepest_request_nesting = 8;
constexpr std::size_t most_request_values = 256;

enum class ReplyStatus : std::uint8_t {
    answered,
    partial,
    refused,
    too_large,
    busy,   ///< The same request may succeed later, or on another server.
    failed  ///< The request is sound, but the engine could not answer it.
};

struct JsonReply {
    ReplyStatus status;
    std::string text;  ///< One object, without a line break.
};

/// An AnalysisRequest with what the JSON protocol adds: an id, progress, a priority, and the operations that
/// need no engine.
struct JsonRequest {
    enum class Kind : std::uint8_t { query, cancel, cancel_all, version };

    std::string id{};  ///< As JSON text. Empty if the request has no id.
    Kind kind = Kind::query;
    AnalysisRequest query{};
    bool wants_progress = false;
    std::string target{};  ///< The id that `cancel` names.
    int priority = 0;      ///< A higher one leaves the queue first.

    /// The reply, if the request could not be read.
    std::optional<JsonReply> refusal{};

    /// The value of `op`, such as `hint` or `cancel`.
    [[nodiscard]] std::string_view op() const;
};

/// If the route has already chosen the `operation`, the request need not name it, and may name no other.
[[nodiscard]] JsonRequest parse_request(std::string_view text,
                                        std::optional<Operation> operation = std::nullopt);

/// Reads the parameters of a URL, where settings and fields are mixed: `position=f5&depth=8`. A list may be
/// written with commas, as in `only=c3,d3`.
[[nodiscard]] JsonRequest request_from_parameters(Operation operation, const SettingChanges& parameters);

/// The reply to a request without an id.
[[nodiscard]] std::string answer_as_json(Operation operation, const Answer& answer);

[[nodiscard]] JsonReply error_reply(std::string_view id, std::string_view message,
                                    ReplyStatus status = ReplyStatus::refused);
[[nodiscard]] JsonReply cancel_reply(std::string_view id, bool was_found);
[[nodiscard]] JsonReply cancel_all_reply(std::string_view id, std::size_t count);

using PartialListener = std::function<void(std::string_view reply)>;

/// Answers at once a request that needs no worker, or is refused. Any other request becomes a job.
[[nodiscard]] std::variant<JsonReply, AnalysisJob> reply_or_job(const AnalysisEngine& engine,
                                                                const JsonRequest& request);

/// Calls `run` to do the job, and returns the last reply. A failure, such as a lack of memory, is a reply
/// too.
[[nodiscard]] JsonReply job_reply(std::string_view id, const AnalysisJob& job,
                                  const std::function<Answer(SearchCallbacks)>& run,
                                  const PartialListener& on_partial);

/// Reads one request and returns its last reply, for a caller that cancels through `stop`. Bad input is
/// answered, and is never an exception. `on_partial` is called only if the request asks for progress.
[[nodiscard]] std::string answer_json(const AnalysisEngine& engine, std::string_view request,
                                      const std::stop_token& stop = {},
                                      const PartialListener& on_partial = {});

}  // namespace outflank
