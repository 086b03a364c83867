#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "protocol/json/request.hpp"

/// As much of HTTP as the routes and the gate need, so that they know no socket.
namespace outflank {

using NamedValues = std::vector<std::pair<std::string, std::string>>;

struct HttpHead {
    std::string method;
    std::string target;
    std::vector<std::string> hosts{};  ///< The `Host` headers. A valid request has exactly one.
    std::optional<std::string> origin{};
    std::string fetch_site{};  ///< `Sec-Fetch-Site`, which a browser sends even without an origin.
    std::string authorization{};
    bool is_upgrade = false;

    [[nodiscard]] std::string_view path() const {
        return std::string_view(target).substr(0, target.find('?'));
    }

    /// A health check, or a CORS preflight. Neither starts a search.
    [[nodiscard]] bool is_probe_or_preflight() const { return path() == "/healthz" || method == "OPTIONS"; }

    /// The decoded parameters of the URL. A bad escape is an Error.
    [[nodiscard]] NamedValues parameters() const;
};

/// Turns a target such as `http://host/path` into `/path`. As RFC 9112 says, its host then counts in place of
/// the `Host` header. Any other head comes back unchanged.
[[nodiscard]] HttpHead in_origin_form(HttpHead head);

enum class HttpStatus : std::uint16_t {
    ok = 200,
    no_content = 204,
    bad_request = 400,
    unauthorized = 401,
    forbidden = 403,
    not_found = 404,
    method_not_allowed = 405,
    too_large = 413,
    upgrade_required = 426,
    internal_error = 500,
    unavailable = 503,
};

struct HttpResponse {
    HttpStatus status = HttpStatus::ok;
    std::string body{};
    std::string_view type = "application/json";
    NamedValues headers{};
};

[[nodiscard]] HttpResponse http_response(const JsonReply& reply);
[[nodiscard]] HttpResponse http_refusal(HttpStatus status, std::string_view message,
                                        NamedValues headers = {});

}  // namespace outflank
