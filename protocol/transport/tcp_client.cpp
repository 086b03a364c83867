#include "protocol/transport/tcp_client.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <exception>
#include <tuple>
#include <utility>

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>

#include "engine/base/error.hpp"

namespace outflank {

class TcpClient::State final : public ServerLink {
public:
    State(std::string host, std::uint16_t port) : host_(std::move(host)), port_(port) {}

    void run(Conversation& conversation) {
        conversation_ = &conversation;
        connect();
        keep_time();
        try {
            events_.run();
        } catch (...) {
            conversation.leave();
            worker_.join();
            throw;
        }
        worker_.join();
    }

    void interrupt() {
        boost::asio::post(events_, [this] { conversation_->leave(); });
    }

    void send(std::string_view bytes) override {
        if (phase_ != Phase::open) return;
        constexpr std::size_t most_unsent = std::size_t{1} << 20;
        if (unsent_.size() > most_unsent) return drop("the server has stopped reading");
        unsent_ += bytes;
        write();
    }

    void drop(std::string_view reason) override {
        boost::asio::post(events_, while_connected([this, why = std::string(reason)] { fail(why); }));
    }

    void finish() override {
        // The server is given a moment to hang up first, since closing on unread input can lose our output.
        if (phase_ != Phase::open) events_.stop();
        enter(Phase::closing, Seconds{2});
    }

    void run_in_background(std::function<void()> work, std::function<void()> done) override {
        boost::asio::post(worker_, [this, work = std::move(work), done = std::move(done)] {
            try {
                work();
                boost::asio::post(events_, done);
            } catch (...) {
                boost::asio::post(events_,
                                  [cause = std::current_exception()] { std::rethrow_exception(cause); });
            }
        });
    }

    [[nodiscard]] Seconds now() const override { return stopwatch_.elapsed(); }

private:
    using Tcp = boost::asio::ip::tcp;
    using ErrorCode = boost::system::error_code;

    enum class Phase : std::uint8_t { pausing, connecting, open, closing };

    static constexpr Seconds first_pause{1};
    static constexpr Seconds longest_pause{60};

    /// Makes a handler do nothing once the connection that it was meant for is gone.
    template <class Handler>
    struct Guarded {
        const State* state;
        std::uint64_t connection;
        Handler handler;

        template <class... Results>
        void operator()(const Results&... results) const {
            if (connection == state->connection_) handler(results...);
        }
    };

    template <class Handler>
    Guarded<Handler> while_connected(Handler handler) const {
        return {this, connection_, std::move(handler)};
    }

    void enter(Phase phase, Seconds length) {
        phase_ = phase;
        deadline_ = now() + length;
    }

    void keep_time() {
        timer_.expires_after(std::chrono::milliseconds(500));
        timer_.async_wait([this](ErrorCode /*cancelled*/) {
            keep_time();
            if (phase_ == Phase::open) return conversation_->tick();
            if (now() < deadline_) return;
            if (phase_ == Phase::pausing) return connect();
            fail("no answer");
        });
    }

    void connect() {
        enter(Phase::connecting, Seconds{20});
        const auto on_connected = while_connected([this](ErrorCode error, const Tcp::endpoint& /*peer*/) {
            if (!error) std::ignore = socket_.set_option(Tcp::no_delay(true), error);
            if (error) return fail(error.message());
            has_connected_ = true;
            enter(Phase::open, longest_pause);
            read();
        });
        resolver_.async_resolve(
            host_, std::to_string(port_),
            while_connected([this, on_connected](ErrorCode error, const Tcp::resolver::results_type& peers) {
                if (error) return fail(error.message());
                boost::asio::async_connect(socket_, peers, on_connected);
            }));
    }

    void read() {
        socket_.async_read_some(
            boost::asio::buffer(received_), while_connected([this](ErrorCode error, std::size_t size) {
                if (error)
                    return fail(error == boost::asio::error::eof ? "the server hung up" : error.message());
                if (phase_ == Phase::open) conversation_->receive({received_.data(), size});
                read();
            }));
    }

    void write() {
        if (is_writing_ || unsent_.empty()) return;
        is_writing_ = true;
        const auto bytes = std::make_shared<const std::string>(unsent_);
        socket_.async_write_some(boost::asio::buffer(*bytes),
                                 while_connected([this, bytes](ErrorCode error, std::size_t size) {
                                     // The reader reports the loss, after whatever the server said last.
                                     if (error) return;
                                     is_writing_ = false;
                                     unsent_.erase(0, size);
                                     write();
                                 }));
    }

    void fail(const std::string& reason) {
        if (phase_ == Phase::closing) return events_.stop();
        if (!has_connected_) throw Error("cannot connect to {}, port {}: {}", host_, port_, reason);
        // The back-off is reset only after a connection that has lasted a minute. Otherwise two clients with
        // one login would throw each other out every second.
        if (phase_ == Phase::open && now() > deadline_) pause_ = first_pause;
        ++connection_;
        socket_ = Tcp::socket(events_);
        unsent_.clear();
        is_writing_ = false;
        enter(Phase::pausing, pause_);
        conversation_->lose_connection(fmt::format("{}; trying again in {} s", reason, pause_.count()));
        pause_ = std::min(2 * pause_, longest_pause);
    }

    std::string host_;
    std::uint16_t port_;
    Conversation* conversation_ = nullptr;
    Stopwatch stopwatch_;
    Phase phase_ = Phase::pausing;
    Seconds deadline_{0};  ///< When the phase ends, or when an open connection counts as having lasted.
    Seconds pause_ = first_pause;
    std::uint64_t connection_ = 0;
    bool has_connected_ = false;
    bool is_writing_ = false;
    std::string unsent_;
    std::array<char, 8192> received_{};
    boost::asio::io_context events_{1};
    Tcp::resolver resolver_{events_};
    Tcp::socket socket_{events_};
    boost::asio::steady_timer timer_{events_};
    boost::asio::thread_pool worker_{1};
};

TcpClient::TcpClient(std::string host, std::uint16_t port)
    : state_(std::make_unique<State>(std::move(host), port)) {}

TcpClient::~TcpClient() = default;

ServerLink& TcpClient::link() {
    return *state_;
}

void TcpClient::run(Conversation& conversation) {
    state_->run(conversation);
}

void TcpClient::interrupt() {
    state_->interrupt();
}

}  // namespace outflank
