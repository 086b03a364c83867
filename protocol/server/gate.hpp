#pragma once

#include "protocol/server/http.hpp"
#include "protocol/server/options.hpp"

namespace outflank {

/// Decides who may use the server, from the head of a request.
class Gate {
public:
    /// It is an Error to listen beyond loopback with no token.
    Gate(const ServerOptions& options, bool is_on_loopback);

    [[nodiscard]] std::optional<HttpResponse> refusal(const HttpHead& head) const;

    /// The CORS headers, which let a page of an allowed origin read the response.
    [[nodiscard]] NamedValues sharing_headers(const HttpHead& head) const;

private:
    [[nodiscard]] bool allows_host(std::string_view host) const;
    [[nodiscard]] bool allows_origin(std::string_view origin) const;
    [[nodiscard]] bool has_token(const HttpHead& head) const;

    bool is_on_loopback_;
    std::string token_;
    std::vector<std::string> origins_;
    std::vector<std::string> hosts_;
};

/// Reads an origin as a browser would send it: a scheme, a host and any port. `*` stands for all.
[[nodiscard]] std::string parse_origin(std::string_view text);

/// Reads the contents of a token file.
[[nodiscard]] std::string parse_token(std::string_view text);

}  // namespace outflank
