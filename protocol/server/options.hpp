#pragma once

#include <string>
#include <vector>

#include "engine/base/time.hpp"

namespace outflank {

constexpr std::size_t longest_http_head = std::size_t{8} << 10;

/// This bounds the body of an HTTP request, and a WebSocket message.
constexpr std::size_t longest_request = std::size_t{64} << 10;

struct ServerOptions {
    std::string host = "127.0.0.1";
    int port = 8064;  ///< 0 takes a free one.

    std::string token{};  ///< If empty, callers need no token. That is allowed only on loopback.
    std::vector<std::string> allowed_origins{};
    std::vector<std::string> allowed_hosts{};  ///< On loopback, `Host` may name these besides this machine.

    Seconds most_time{30};  ///< For one request, from when a worker takes it.
    std::size_t most_waiting = 1024;
    std::size_t most_connections = 512;

    /// How long a client has to send a whole request, or to take a reply.
    Seconds client_timeout{10};

    /// How long unfinished requests may continue once the server is told to stop.
    Seconds grace{2};
};

}  // namespace outflank
