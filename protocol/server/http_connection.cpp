#include <tuple>

#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "protocol/server/connections.hpp"
#include "protocol/server/routes.hpp"

namespace outflank {
namespace {

namespace http = boost::beast::http;

HttpHead head_of(const BeastRequest& request) {
    HttpHead head{.method = std::string(request.method_string()),
                  .target = std::string(request.target()),
                  .fetch_site = std::string(request["Sec-Fetch-Site"]),
                  .authorization = std::string(request[http::field::authorization]),
                  .is_upgrade = boost::beast::websocket::is_upgrade(request)};
    for (auto [host, end] = request.equal_range(http::field::host); host != end; ++host)
        head.hosts.emplace_back(host->value());
    if (request.count(http::field::origin) > 0) head.origin = std::string(request[http::field::origin]);
    return in_origin_form(std::move(head));
}

/// Reads a request, answers it, and then reads the next.
class HttpConnection final : public Connection {
public:
    HttpConnection(Hub& hub, ConnectionId id, Socket socket)
        : Connection(hub, id), socket_(std::move(socket)) {}

    void start() override {
        has_place_ = hub().take_place(id());
        read_head();
        if (has_place_) return;
        // Past the limit, the head is read only to recognise a health check and to learn the origin.
        set_deadline(std::min(hub().options().client_timeout, Seconds{1}), [this] {
            SocketError ignored;
            std::ignore = socket_.cancel(ignored);
            set_deadline(Seconds{1});
        });
    }

    void send(JsonReply reply) override {
        if (!std::exchange(is_searching_, false)) return;
        SocketError ignored;
        std::ignore = socket_.cancel(ignored);
        respond(http_response(reply));
    }

    void wind_up() override {
        SocketError ignored;
        if (parser_ && !parser_->got_some() && socket_.available(ignored) == 0) close();
    }

private:
    static constexpr std::size_t read_size = 4096;

    Socket& socket() override { return socket_; }

    void read_head() {
        head_ = {};
        parser_.emplace();
        parser_->header_limit(longest_http_head);
        parser_->body_limit(longest_request);
        // One deadline covers the whole request, so a trickle of bytes cannot put it off.
        set_deadline(hub().options().client_timeout);
        http::async_read_header(socket_, buffer_, *parser_, then([this](const SocketError& error) {
                                    error ? refuse_unread(error) : admit();
                                }));
    }

    void admit() {
        head_ = head_of(parser_->get());
        if (std::optional<HttpResponse> refusal = hub().gate().refusal(head_))
            return respond(std::move(*refusal));
        if (!has_place_ && !head_.is_probe_or_preflight()) {
            has_place_ = hub().take_place(id());
            if (!has_place_) return refuse_as_full();
            set_deadline(hub().options().client_timeout);
        }
        if (parser_->is_done()) return answer();
        if (!boost::beast::iequals(parser_->get()[http::field::expect], "100-continue")) return read_body();
        static constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";
        boost::asio::async_write(socket_, boost::asio::buffer(go_on),
                                 then([this](const SocketError& error) { error ? close() : read_body(); }));
    }

    void read_body() {
        http::async_read(socket_, buffer_, *parser_,
                         then([this](const SocketError& error) { error ? refuse_unread(error) : answer(); }));
    }

    void refuse_as_full() {
        respond(http_refusal(HttpStatus::unavailable,
                             fmt::format("all {} connections are in use", hub().options().most_connections)));
    }

    void refuse_unread(const SocketError& error) {
        if (!has_place_ && error == boost::asio::error::operation_aborted) return refuse_as_full();
        const bool is_about_http = error.category() == make_error_code(http::error::bad_method).category();
        if (!is_about_http || error == http::error::end_of_stream) return close();
        head_ = head_of(parser_->get());
        if (error == http::error::header_limit || error == http::error::body_limit ||
            error == http::error::buffer_overflow) {
            return respond(
                http_refusal(HttpStatus::too_large,
                             fmt::format("a request may have at most {} bytes of headers and {} of body",
                                         longest_http_head, longest_request)));
        }
        respond(http_refusal(HttpStatus::bad_request, fmt::format("this is not HTTP: {}", error.message())));
    }

    void answer() {
        lift_deadline();
        Routing routing = route(head_, parser_->get().body(), [this] { return hub().metrics_text(); });
        if (auto* const response = std::get_if<HttpResponse>(&routing)) return respond(std::move(*response));
        if (auto* const request = std::get_if<JsonRequest>(&routing)) {
            request->wants_progress = false;
            is_searching_ = true;
            hub().submit(id(), *request);
            return watch_for_leaving();
        }
        hub().add(id(), make_websocket_connection(hub(), id(), std::move(socket_), parser_->release()));
    }

    /// Cancels the search if the client disconnects. The reply is still sent, because a client that has only
    /// closed its sending side looks the same. Any bytes that arrive are kept as the start of the next
    /// request.
    void watch_for_leaving() {
        const Completion on_readable = then([this](const SocketError& error) {
            if (error || !is_searching_) return;
            if (buffer_.size() + read_size > buffer_.max_size()) return close();
            SocketError ending;
            buffer_.commit(socket_.read_some(buffer_.prepare(read_size), ending));
            if (!ending || ending == boost::asio::error::would_block) return watch_for_leaving();
            hub().cancel_requests_of(id());
        });
        socket_.async_wait(Socket::wait_read,
                           [on_readable](const SocketError& error) { on_readable(error, 0); });
    }

    void respond(HttpResponse response) {
        hub().metrics().count_response(response.status);
        const bool is_read = parser_ && parser_->is_done();
        response_ = {static_cast<http::status>(response.status), is_read ? parser_->get().version() : 11};
        response_.set(http::field::content_type, std::string(response.type));
        // A browser must not render a caller's text as a page, and a cache must not repeat a random move.
        response_.set("X-Content-Type-Options", "nosniff");
        response_.set(http::field::cache_control, "no-store");
        if (response.status == HttpStatus::unavailable) response_.set(http::field::retry_after, "1");
        for (const NamedValues& headers : {response.headers, hub().gate().sharing_headers(head_)}) {
            for (const auto& [name, value] : headers) response_.set(name, value);
        }
        response_.keep_alive(has_place_ && is_read && parser_->keep_alive() && !hub().is_stopping());
        if (response.status != HttpStatus::no_content) response_.content_length(response.body.size());
        if (head_.method != "HEAD") response_.body() = std::move(response.body);
        parser_.reset();

        set_deadline(hub().options().client_timeout);
        http::async_write(socket_, response_, then([this](const SocketError& error) {
                              if (error) return close();
                              response_.keep_alive() && !hub().is_stopping() ? read_head() : hang_up();
                          }));
    }

    /// Closing with input unread would reset the connection, and the client could lose the response.
    void hang_up() {
        SocketError ignored;
        std::ignore = socket_.shutdown(Socket::shutdown_send, ignored);
        set_deadline(Seconds{1});
        discard_input();
    }

    void discard_input() {
        buffer_.clear();
        socket_.async_read_some(buffer_.prepare(longest_request), then([this](const SocketError& error) {
                                    error ? close() : discard_input();
                                }));
    }

    Socket socket_;
    boost::beast::flat_buffer buffer_{longest_http_head + longest_request};
    std::optional<http::request_parser<http::string_body>> parser_;  ///< Empty once the response starts.
    HttpHead head_;
    http::response<http::string_body> response_;
    bool has_place_ = false;  ///< It is false for a connection past the limit.
    bool is_searching_ = false;
};

}  // namespace

std::shared_ptr<Connection> make_http_connection(Hub& hub, ConnectionId id, Socket socket) {
    return std::make_shared<HttpConnection>(hub, id, std::move(socket));
}

}  // namespace outflank
