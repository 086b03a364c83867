#include <deque>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "engine/base/text.hpp"
#include "protocol/server/connections.hpp"

namespace outflank {
namespace {

namespace websocket = boost::beast::websocket;

/// The JSON dialect, with a message for a line.
class WebSocketConnection final : public Connection {
public:
    WebSocketConnection(Hub& hub, ConnectionId id, Socket socket, BeastRequest upgrade)
        : Connection(hub, id), stream_(std::move(socket)), upgrade_(std::move(upgrade)) {}

    void start() override {
        // A quiet client is pinged half-way through this, and only one that does not answer is dropped.
        constexpr int timeouts_of_silence = 6;
        const auto timeout = timer_duration(hub().options().client_timeout);
        stream_.set_option(websocket::stream_base::timeout{.handshake_timeout = timeout,
                                                           .idle_timeout = timeouts_of_silence * timeout,
                                                           .keep_alive_pings = true});
        stream_.read_message_max(longest_request);
        stream_.auto_fragment(false);
        stream_.async_accept(upgrade_, without_count(then([this](const SocketError& error) {
                                 if (error) return close();
                                 is_open_ = true;
                                 carry_on();
                             })));
    }

    void send(JsonReply reply) override {
        if (reply.status == ReplyStatus::partial && is_backed_up()) return;
        if (reply.status != ReplyStatus::partial) --unanswered_;
        unsent_bytes_ += reply.text.size();
        unsent_.push_back(std::move(reply.text));
        carry_on();
    }

    void wind_up() override { carry_on(); }

private:
    static std::function<void(const SocketError&)> without_count(Completion completion) {
        return [completion = std::move(completion)](const SocketError& error) { completion(error, 0); };
    }

    Socket& socket() override { return stream_.next_layer(); }

    /// A client that does not take its replies gets no progress, and no more of its requests are read.
    [[nodiscard]] bool is_backed_up() const { return unsent_bytes_ > 4 * longest_request; }

    /// Starts whatever can be done now.
    void carry_on() {
        if (!is_open_) return;
        if (!is_writing_ && !unsent_.empty()) write();
        if (hub().is_stopping() && unanswered_ == 0 && unsent_.empty()) return say_goodbye();
        if (!is_reading_ && !is_backed_up()) read();
    }

    void read() {
        is_reading_ = true;
        stream_.async_read(buffer_, then([this](const SocketError& error) {
                               is_reading_ = false;
                               if (error) return close();
                               const std::string_view text(static_cast<const char*>(buffer_.data().data()),
                                                           buffer_.size());
                               if (is_open_ && !trim(text).empty()) {
                                   ++unanswered_;
                                   hub().submit(id(), parse_request(text));
                               }
                               buffer_.clear();
                               carry_on();
                           }));
    }

    void write() {
        is_writing_ = true;
        set_deadline(hub().options().client_timeout);
        stream_.async_write(boost::asio::buffer(std::string_view(unsent_.front())),
                            then([this](const SocketError& error) {
                                if (error) return close();
                                is_writing_ = false;
                                lift_deadline();
                                unsent_bytes_ -= unsent_.front().size();
                                unsent_.pop_front();
                                carry_on();
                            }));
    }

    void say_goodbye() {
        is_open_ = false;
        set_deadline(Seconds{1});
        stream_.async_close(websocket::close_code::going_away,
                            without_count(then([this](const SocketError&) { close(); })));
    }

    websocket::stream<Socket, false> stream_;  ///< It does not compress, so a small message cannot swell.
    BeastRequest upgrade_;
    boost::beast::flat_buffer buffer_;
    std::deque<std::string> unsent_;
    std::size_t unsent_bytes_ = 0;
    std::size_t unanswered_ = 0;
    bool is_open_ = false;
    bool is_reading_ = false;
    bool is_writing_ = false;
};

}  // namespace

std::shared_ptr<Connection> make_websocket_connection(Hub& hub, ConnectionId id, Socket socket,
                                                      BeastRequest upgrade) {
    return std::make_shared<WebSocketConnection>(hub, id, std::move(socket), std::move(upgrade));
}

}  // namespace outflank
