#include "protocol/server/metrics.hpp"

namespace outflank {
namespace {

std::string_view outcome_label(ReplyStatus status) {
    if (status == ReplyStatus::answered) return "answered";
    if (status == ReplyStatus::failed) return "failed";
    return status == ReplyStatus::busy ? "busy" : "refused";
}

std::string metric_heading(std::string_view name, std::string_view type, std::string_view help) {
    return fmt::format("# HELP outflank_{0} {2}\n# TYPE outflank_{0} {1}\n", name, type, help);
}

std::string gauge(std::string_view name, std::string_view help, std::size_t value) {
    return metric_heading(name, "gauge", help) + fmt::format("outflank_{} {}\n", name, value);
}

}  // namespace

std::string_view Metrics::operation_of(const JsonRequest& request) {
    return request.refusal ? "unknown" : request.op();
}

void Metrics::count_request(std::string_view operation, ReplyStatus status, Seconds time) {
    ++requests_[{operation, status == ReplyStatus::too_large ? ReplyStatus::refused : status}];
    if (status != ReplyStatus::answered) return;
    for (std::size_t i = 0; i < bucket_seconds.size(); ++i)
        within_bucket_[i] += time.count() <= bucket_seconds[i] ? 1U : 0U;
    ++timed_;
    total_time_ += time;
}

std::string Metrics::text(BatchRunner::Load load, std::size_t connections) const {
    std::string text =
        metric_heading("requests_total", "counter", "JSON requests that have had their last reply.");
    for (const auto& [labels, count] : requests_) {
        text += fmt::format("outflank_requests_total{{op=\"{}\",outcome=\"{}\"}} {}\n", labels.first,
                            outcome_label(labels.second), count);
    }
    text += metric_heading("http_responses_total", "counter", "HTTP responses.");
    for (const auto& [status, count] : responses_)
        text +=
            fmt::format("outflank_http_responses_total{{code=\"{}\"}} {}\n", static_cast<int>(status), count);

    text +=
        metric_heading("request_seconds", "histogram", "The time to an answer, with the wait for a worker.");
    for (std::size_t i = 0; i < bucket_seconds.size(); ++i)
        text += fmt::format("outflank_request_seconds_bucket{{le=\"{}\"}} {}\n", bucket_seconds[i],
                            within_bucket_[i]);
    text += fmt::format(
        "outflank_request_seconds_bucket{{le=\"+Inf\"}} {0}\n"
        "outflank_request_seconds_sum {1:.6f}\n"
        "outflank_request_seconds_count {0}\n",
        timed_, total_time_.count());

    return text + gauge("requests_running", "Requests that are being searched.", load.running) +
           gauge("requests_waiting", "Requests that wait for a worker.", load.waiting) +
           gauge("workers", "The most requests that run at once.", static_cast<std::size_t>(load.workers)) +
           gauge("connections", "Open connections.", connections);
}

}  // namespace outflank
