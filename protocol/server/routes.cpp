#include "protocol/server/routes.hpp"

#include <algorithm>

#include "engine/base/text.hpp"

namespace outflank {
namespace {

std::optional<Operation> operation_at(std::string_view path) {
    constexpr std::string_view prefix = "/v1/";
    for (const OperationRow& row : operation_table) {
        if (path.starts_with(prefix) && path.substr(prefix.size()) == row.name) return row.operation;
    }
    return std::nullopt;
}

Routing route_post(const HttpHead& head, std::string_view body) {
    const std::optional<Operation> operation = operation_at(head.path());
    if (operation && trim(body).empty()) return request_from_parameters(*operation, head.parameters());
    if (!head.parameters().empty())
        throw Error("{} takes its request in the body, and then none in the URL", head.path());
    return parse_request(body, operation);
}

Routing route_get(const HttpHead& head, const std::function<std::string()>& metrics) {
    const std::string_view path = head.path();
    if (const auto operation = operation_at(path))
        return request_from_parameters(*operation, head.parameters());
    if (path == "/healthz") return HttpResponse{.body = "{\"status\":\"ok\"}\n"};
    if (path == "/metrics") return HttpResponse{.body = metrics(), .type = "text/plain; version=0.0.4"};
    if (path == "/openapi.json") return HttpResponse{.body = openapi_document()};
    if (head.is_upgrade) return OpenWebSocket{};
    return http_refusal(HttpStatus::upgrade_required, "/v1/ws is for a WebSocket",
                        {{"Upgrade", "websocket"}});
}

}  // namespace

Routing route(const HttpHead& head, std::string_view body, const std::function<std::string()>& metrics) {
    const std::string_view path = head.path();
    if (head.method == "OPTIONS" && path == "*") return HttpResponse{.status = HttpStatus::no_content};
    const bool takes_post = path == "/v1/query" || operation_at(path);
    const bool takes_get = operation_at(path) || path == "/v1/ws" || path == "/healthz" ||
                           path == "/metrics" || path == "/openapi.json";
    if (!takes_post && !takes_get) {
        return http_refusal(
            HttpStatus::not_found,
            fmt::format("there is nothing at {}; /openapi.json lists the routes", excerpt(path)));
    }
    std::vector<std::string> allowed;
    if (takes_get) allowed = {"GET", "HEAD"};
    if (takes_post) allowed.emplace_back("POST");
    const std::string methods = join(allowed, ", ");
    if (head.method == "OPTIONS")
        return HttpResponse{.status = HttpStatus::no_content, .headers = {{"Allow", methods}}};
    if (std::ranges::find(allowed, head.method) == allowed.end()) {
        return http_refusal(HttpStatus::method_not_allowed, fmt::format("{} takes {}", path, methods),
                            {{"Allow", methods}});
    }
    try {
        return head.method == "POST" ? route_post(head, body) : route_get(head, metrics);
    } catch (const Error& error) {
        return http_refusal(HttpStatus::bad_request, error.what());
    }
}

}  // namespace outflank
