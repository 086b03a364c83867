#include "protocol/server/routes.hpp"

#include "engine/base/text.hpp"

namespace outflank {
namespace {

std::optional<Operation> operation_at(std::string_view path) {
    for (const Operation operation :
         {Operation::hint, Operation::move, Operation::solve, Operation::analyze, Operation::legal}) {
        if (path == fmt::format("/v1/{}", to_string(operation))) return operation;
    }
    return std::nullopt;
}

Routing route_post(const HttpHead& head, std::string_view body) {
    if (!head.parameters().empty())
        throw Error("/v1/query takes its request in the body, and none in the URL");
    return parse_request(body);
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
    const bool takes_post = path == "/v1/query";
    if (!takes_post && !operation_at(path) && path != "/v1/ws" && path != "/healthz" && path != "/metrics" &&
        path != "/openapi.json") {
        return http_refusal(
            HttpStatus::not_found,
            fmt::format("there is nothing at {}; /openapi.json lists the routes", excerpt(path)));
    }
    const std::string methods = takes_post ? "POST" : "GET, HEAD";
    if (head.method == "OPTIONS")
        return HttpResponse{.status = HttpStatus::no_content, .headers = {{"Allow", methods}}};
    if (takes_post ? head.method != "POST" : head.method != "GET" && head.method != "HEAD") {
        return http_refusal(HttpStatus::method_not_allowed, fmt::format("{} takes {}", path, methods),
                            {{"Allow", methods}});
    }
    try {
        return takes_post ? route_post(head, body) : route_get(head, metrics);
    } catch (const Error& error) {
        return http_refusal(HttpStatus::bad_request, error.what());
    }
}

}  // namespace outflank
