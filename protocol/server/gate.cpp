#include "protocol/server/gate.hpp"

#include <algorithm>

#include <boost/asio/ip/address.hpp>

#include "engine/base/text.hpp"

namespace outflank {
namespace {

bool is_visible_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~'; });
}

/// Removes the port, and an IPv6 address's brackets, from the value of a `Host` header. Boost.URL 1.81 cannot
/// do this: it rejects a name that starts like an IPv4 address, such as `127.0.0.1.nip.io`.
std::string host_name(std::string_view host) {
    const std::size_t colon = host.rfind(':');
    if (colon != std::string_view::npos && std::ranges::all_of(host.substr(colon + 1), is_digit))
        host = host.substr(0, colon);
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    return lower_case(host);
}

/// Compares in constant time, so that timing does not reveal how much of a guess is right.
bool is_same_secret(std::string_view guess, std::string_view secret) {
    std::size_t difference = guess.size() ^ secret.size();
    for (std::size_t i = 0; i < guess.size(); ++i)
        difference |= static_cast<unsigned char>(guess[i] ^ secret[i % secret.size()]);
    return difference == 0;
}

}  // namespace

Gate::Gate(const ServerOptions& options, bool is_on_loopback)
    : is_on_loopback_(is_on_loopback),
      token_(options.token),
      origins_(options.allowed_origins),
      hosts_{"localhost", lower_case(options.host)} {
    if (!is_on_loopback && token_.empty())
        throw Error("other machines can reach {}, so it needs --token-file", excerpt(options.host));
    for (const std::string& host : options.allowed_hosts) hosts_.push_back(host_name(host));
}

std::optional<HttpResponse> Gate::refusal(const HttpHead& head) const {
    // A proxy's probe may have no headers at all, and learns only that the server is there.
    const bool is_probe = head.path() == "/healthz";
    if (head.hosts.size() > 1 || (head.hosts.empty() && !is_probe))
        return http_refusal(HttpStatus::bad_request, "a request needs one Host header");
    if (!head.hosts.empty() && !allows_host(head.hosts.front())) {
        return http_refusal(HttpStatus::forbidden, fmt::format("the host {} is not allowed; see --allow-host",
                                                               excerpt(head.hosts.front())));
    }
    if (head.origin && !allows_origin(*head.origin)) {
        return http_refusal(
            HttpStatus::forbidden,
            fmt::format("the origin {} is not allowed; see --allow-origin", excerpt(*head.origin)));
    }
    // A page can start a search through an image or a link, for which a browser names no origin.
    if (!head.origin && (head.fetch_site == "cross-site" || head.fetch_site == "same-site"))
        return http_refusal(HttpStatus::forbidden, "a page of another site must send its origin");
    // A browser asks with OPTIONS whether it may send the token.
    if (token_.empty() || head.is_probe_or_preflight() || has_token(head)) return std::nullopt;
    return http_refusal(HttpStatus::unauthorized, "send the server's token as 'Authorization: Bearer TOKEN'",
                        {{"WWW-Authenticate", "Bearer"}});
}

NamedValues Gate::sharing_headers(const HttpHead& head) const {
    if (!head.origin || !allows_origin(*head.origin)) return {};
    const bool is_listed = std::ranges::find(origins_, *head.origin) != origins_.end();
    return {{"Access-Control-Allow-Origin", is_listed ? *head.origin : "*"},
            {"Access-Control-Allow-Methods", "GET, POST"},
            {"Access-Control-Allow-Headers", "Authorization, Content-Type"},
            {"Access-Control-Expose-Headers", "Retry-After"},
            {"Access-Control-Max-Age", "600"}};
}

/// Guards against DNS rebinding: a web page can point its own name at loopback, but `Host` still carries that
/// name. On any other address the server cannot know its own names, and relies on the token.
bool Gate::allows_host(std::string_view host) const {
    const std::string name = host_name(host);
    if (!is_on_loopback_ || std::ranges::find(hosts_, name) != hosts_.end()) return true;
    boost::system::error_code not_an_address;
    const auto address = boost::asio::ip::make_address(name, not_an_address);
    return !not_an_address && address.is_loopback();
}

bool Gate::allows_origin(std::string_view origin) const {
    return std::ranges::any_of(origins_, [&](const std::string& one) { return one == "*" || one == origin; });
}

bool Gate::has_token(const HttpHead& head) const {
    std::string_view credentials = head.authorization;
    if (lower_case(take_word(credentials)) == "bearer") return is_same_secret(credentials, token_);
    // A browser can put no header on a WebSocket.
    if (!head.is_upgrade) return false;
    try {
        const NamedValues parameters = head.parameters();
        const auto given = std::ranges::find(parameters, "access_token", &NamedValues::value_type::first);
        return given != parameters.end() && is_same_secret(given->second, token_);
    } catch (const Error&) {
        return false;
    }
}

std::string parse_origin(std::string_view text) {
    std::string origin = lower_case(text);
    if (origin == "*" || origin == "null") return origin;
    if (origin.ends_with('/')) origin.pop_back();
    const std::size_t scheme_end = origin.find("://");
    if (scheme_end == std::string::npos || !is_visible_ascii(origin) ||
        origin.find_first_of("/*,", scheme_end + 3) != std::string::npos)
        throw Error("{} is not an origin, such as https://example.org or http://localhost:5173",
                    excerpt(text));
    // A browser leaves out the usual port.
    if (origin.ends_with(origin.starts_with("https:") ? ":443" : ":80")) origin.erase(origin.rfind(':'));
    return origin;
}

std::string parse_token(std::string_view text) {
    const std::string_view token = trim(text);
    if (token.empty()) throw Error("the file holds no token");
    if (!is_visible_ascii(token) || token.size() > 1024)
        throw Error("a token is one word of at most 1024 ASCII characters");
    return std::string(token);
}

}  // namespace outflank
