#pragma once

#include "engine/query/job.hpp"
#include "protocol/report/json_schema.hpp"

/// The schemas of the OpenAPI description. They come from the tables that read requests and write replies.
/// Each function returns an object that maps names to schemas.
namespace outflank {

/// `Request`, and the schemas to which its fields refer.
[[nodiscard]] json::Value request_schemas();

/// The fields that a request for this operation can use.
[[nodiscard]] json::Value request_field_schemas(Operation operation);

/// Every reply, and the schemas to which their fields refer.
[[nodiscard]] json::Value reply_schemas();

}  // namespace outflank
