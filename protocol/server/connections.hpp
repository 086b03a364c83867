#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include "protocol/server/hub.hpp"

namespace outflank {

using BeastRequest = boost::beast::http::request<boost::beast::http::string_body>;

[[nodiscard]] std::shared_ptr<Connection> make_http_connection(Hub& hub, ConnectionId id, Socket socket);

/// Takes over from the HTTP connection that read `upgrade`.
[[nodiscard]] std::shared_ptr<Connection> make_websocket_connection(Hub& hub, ConnectionId id, Socket socket,
                                                                    BeastRequest upgrade);

}  // namespace outflank
