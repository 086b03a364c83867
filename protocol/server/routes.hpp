#pragma once

#include <functional>
#include <variant>

#include "protocol/server/http.hpp"

namespace outflank {

struct OpenWebSocket {};

/// A request is answered at once, passed to the workers, or turned into a WebSocket.
using Routing = std::variant<HttpResponse, JsonRequest, OpenWebSocket>;

/// The gate must have let the request in. `metrics` gives that page's text.
[[nodiscard]] Routing route(const HttpHead& head, std::string_view body,
                            const std::function<std::string()>& metrics);

[[nodiscard]] std::string openapi_document();

}  // namespace outflank
