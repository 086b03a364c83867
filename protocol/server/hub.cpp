#include "protocol/server/hub.hpp"

#include <tuple>

#include <boost/asio/post.hpp>

namespace outflank {

Connection::Connection(Hub& hub, ConnectionId id) : hub_(&hub), id_(id), deadline_(hub.events()) {}

void Connection::close() {
    if (std::exchange(is_closed_, true)) return;
    const auto keep_alive = shared_from_this();
    lift_deadline();
    SocketError ignored;
    std::ignore = socket().close(ignored);
    hub_->remove(id_);
}

Completion Connection::then(std::function<void(const SocketError&)> step) {
    return [self = shared_from_this(), step = std::move(step)](const SocketError& error, std::size_t) {
        if (!self->is_closed_) step(error);
    };
}

void Connection::set_deadline(Seconds time, std::function<void()> on_expiry) {
    deadline_.expires_after(timer_duration(time));
    deadline_.async_wait(
        [self = shared_from_this(), on_expiry = std::move(on_expiry)](const SocketError& error) {
            // The timer may have been set again after it fired, and before this ran.
            if (error || self->deadline_.expiry() > std::chrono::steady_clock::now()) return;
            on_expiry ? on_expiry() : self->close();
        });
}

void Connection::lift_deadline() {
    deadline_.expires_at(std::chrono::steady_clock::time_point::max());
}

Hub::Hub(boost::asio::io_context& events, const Settings& settings, const FilePolicy& files,
         ServerOptions options, bool is_on_loopback)
    : events_(&events),
      options_(std::move(options)),
      gate_(options_, is_on_loopback),
      grace_(events),
      dispatcher_(settings, files, {.most_waiting = options_.most_waiting, .most_time = options_.most_time}) {
}

void Hub::add(ConnectionId id, const std::shared_ptr<Connection>& connection) {
    connections_[id] = connection;
    connection->start();
}

void Hub::remove(ConnectionId id) {
    cancel_requests_of(id);
    connections_.erase(id);
    with_place_.erase(id);
    if (is_stopping_ && connections_.empty()) events_->stop();
}

bool Hub::take_place(ConnectionId id) {
    if (with_place_.size() < options_.most_connections) with_place_.insert(id);
    return with_place_.contains(id);
}

void Hub::submit(ConnectionId id, const JsonRequest& request) {
    const auto deliver = [this, id, operation = Metrics::operation_of(request),
                          since = Stopwatch()](JsonReply reply) {
        boost::asio::post(*events_, [this, id, operation, since, reply = std::move(reply)]() mutable {
            if (reply.status != ReplyStatus::partial)
                metrics_.count_request(operation, reply.status, since.elapsed());
            if (const auto found = connections_.find(id); found != connections_.end())
                std::shared_ptr(found->second)->send(std::move(reply));
        });
    };
    if (is_stopping_ && request.kind == JsonRequest::Kind::query)
        return deliver(error_reply(request.id, shutting_down, ReplyStatus::busy));
    dispatcher_.submit(id, request, deliver);
}

void Hub::stop() {
    if (std::exchange(is_stopping_, true)) return;
    if (connections_.empty()) return events_->stop();
    for_each_connection(&Connection::wind_up);
    grace_.expires_after(timer_duration(options_.grace));
    grace_.async_wait([this](const SocketError&) {
        dispatcher_.runner().shut_down();
        // A client that does not take its last reply cannot keep the server alive.
        constexpr std::chrono::seconds time_for_last_replies{3};
        grace_.expires_after(time_for_last_replies);
        grace_.async_wait([this](const SocketError&) { for_each_connection(&Connection::close); });
    });
}

void Hub::for_each_connection(void (Connection::*step)()) {
    // A step may remove its connection.
    const auto connections = connections_;
    for (const auto& entry : connections) std::invoke(step, *entry.second);
}

}  // namespace outflank
