#pragma once

#include <array>
#include <map>

#include "engine/query/batch_runner.hpp"
#include "protocol/server/http.hpp"

namespace outflank {

/// What the server has done, for Prometheus. Every label is a word of ours, and never a caller's text.
class Metrics {
public:
    /// The label of a request, which stays valid for ever.
    [[nodiscard]] static std::string_view operation_of(const JsonRequest& request);

    void count_request(std::string_view operation, ReplyStatus status, Seconds time);
    void count_response(HttpStatus status) { ++responses_[status]; }

    [[nodiscard]] std::string text(BatchRunner::Load load, std::size_t connections) const;

private:
    static constexpr std::array bucket_seconds{0.001, 0.005, 0.025, 0.1, 0.5, 2.0, 10.0, 60.0};

    std::map<std::pair<std::string_view, ReplyStatus>, std::uint64_t> requests_;
    std::map<HttpStatus, std::uint64_t> responses_;
    std::array<std::uint64_t, bucket_seconds.size()> within_bucket_{};
    std::uint64_t timed_ = 0;
    Seconds total_time_{0};
};

}  // namespace outflank
