#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "protocol/json/request.hpp"
#include "protocol/report/json.hpp"

namespace outflank {

/// A row of the one table that both reads requests and describes them in OpenAPI.
struct RequestField {
    std::string_view name;
    json::Value schema;
    void (*read)(JsonRequest& request, const json::Value& value);
    std::vector<std::string_view> ops{};  ///< The operations that use it. Empty stands for all.
    bool is_refused_elsewhere = true;     ///< If false, the other operations ignore it.

    [[nodiscard]] bool is_used_by(std::string_view op) const;
};

/// The fields, in the order in which they are to be read.
[[nodiscard]] std::span<const RequestField> request_fields();

}  // namespace outflank
