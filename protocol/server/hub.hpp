#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>

#include "protocol/json/dispatcher.hpp"
#include "protocol/server/gate.hpp"
#include "protocol/server/metrics.hpp"

/// What the server's connections share. One thread runs them all, and only the searches run elsewhere.
namespace outflank {

using Socket = boost::asio::ip::tcp::socket;
using SocketError = boost::system::error_code;
using ConnectionId = Dispatcher::CallerId;

/// Every read and write ends in this one type, so that Beast's templates are compiled only once.
using Completion = std::function<void(const SocketError& error, std::size_t bytes)>;

class Hub;

class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(Hub& hub, ConnectionId id);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    virtual ~Connection() = default;

    virtual void start() = 0;

    /// Takes a reply to one of its own requests.
    virtual void send(JsonReply reply) = 0;

    /// The server is stopping, so the connection is to close once it owes nothing.
    virtual void wind_up() = 0;

    /// Closes at once, and cancels its searches.
    void close();

protected:
    [[nodiscard]] Hub& hub() const { return *hub_; }
    [[nodiscard]] ConnectionId id() const { return id_; }

    /// Keeps the connection alive for `step`, which is skipped if it has been closed meanwhile.
    [[nodiscard]] Completion then(std::function<void(const SocketError&)> step);

    /// After so long it calls `on_expiry`, or else closes the connection. Another call, or `lift_deadline`,
    /// cancels that.
    void set_deadline(Seconds time, std::function<void()> on_expiry = {});
    void lift_deadline();

private:
    [[nodiscard]] virtual Socket& socket() = 0;

    Hub* hub_;
    ConnectionId id_;
    boost::asio::steady_timer deadline_;
    bool is_closed_ = false;
};

class Hub {
public:
    Hub(boost::asio::io_context& events, const Settings& settings, const FilePolicy& files,
        ServerOptions options, bool is_on_loopback);

    [[nodiscard]] boost::asio::io_context& events() const { return *events_; }
    [[nodiscard]] const ServerOptions& options() const { return options_; }
    [[nodiscard]] const Gate& gate() const { return gate_; }
    [[nodiscard]] Metrics& metrics() { return metrics_; }
    [[nodiscard]] std::string metrics_text() {
        return metrics_.text(dispatcher_.runner().load(), connections_.size());
    }
    [[nodiscard]] std::size_t connection_count() const { return connections_.size(); }
    [[nodiscard]] bool is_stopping() const { return is_stopping_; }

    /// Starts a connection, in place of any that had its id.
    void add(ConnectionId id, const std::shared_ptr<Connection>& connection);
    void remove(ConnectionId id);

    /// Gives a connection one of the `most_connections` places until it is removed. Returns false if it has
    /// none, and none is free.
    [[nodiscard]] bool take_place(ConnectionId id);

    /// The replies go to the connection's `send`, if it is still there.
    void submit(ConnectionId id, const JsonRequest& request);
    void cancel_requests_of(ConnectionId id) { dispatcher_.runner().cancel(id); }

    /// Lets the requests in hand finish, or cuts them short, and ends the event loop once they are answered.
    void stop();

private:
    void for_each_connection(void (Connection::*step)());

    boost::asio::io_context* events_;
    ServerOptions options_;
    Gate gate_;
    Metrics metrics_;
    std::map<ConnectionId, std::shared_ptr<Connection>> connections_;
    std::set<ConnectionId> with_place_;
    boost::asio::steady_timer grace_;
    bool is_stopping_ = false;
    Dispatcher dispatcher_;
};

[[nodiscard]] inline std::chrono::milliseconds timer_duration(Seconds time) {
    return std::chrono::ceil<std::chrono::milliseconds>(time);
}

}  // namespace outflank
