#pragma once

#include <string_view>

#include "engine/query/job.hpp"
#include "protocol/report/json.hpp"

/// The fields of each reply, apart from its `id`, `stopped` and `partial`.
namespace outflank {

[[nodiscard]] json::Value answer_fields(Operation operation, const Answer& answer);
[[nodiscard]] json::Value review_progress_fields(std::size_t plies, ValueForBlack value);
[[nodiscard]] json::Value version_fields();
[[nodiscard]] json::Value cancel_fields(bool was_found);
[[nodiscard]] json::Value cancel_all_fields(std::size_t count);
[[nodiscard]] json::Value error_fields(std::string_view message);

}  // namespace outflank
