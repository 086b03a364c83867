#include "protocol/server/server.hpp"

#include <tuple>

#include <boost/asio/post.hpp>

#include "engine/base/text.hpp"
#include "protocol/server/connections.hpp"

namespace outflank {
namespace {

using boost::asio::ip::tcp;

tcp::endpoint endpoint_for(const ServerOptions& options) {
    SocketError error;
    const auto address = boost::asio::ip::make_address(
        lower_case(options.host) == "localhost" ? "127.0.0.1" : options.host, error);
    if (error)
        throw Error("{} is not an IP address, such as 127.0.0.1, ::1 or 0.0.0.0", excerpt(options.host));
    return {address, static_cast<std::uint16_t>(options.port)};
}

std::string url_of(const tcp::endpoint& endpoint) {
    const std::string host = endpoint.address().to_string();
    return fmt::format("http://{}:{}", endpoint.address().is_v6() ? fmt::format("[{}]", host) : host,
                       endpoint.port());
}

}  // namespace

class Server::Listener {
public:
    Listener(const Settings& settings, const FilePolicy& files, ServerOptions options)
        : endpoint_(endpoint_for(options)),
          hub_(events_, settings, files, std::move(options), endpoint_.address().is_loopback()) {
        try {
            acceptor_ = tcp::acceptor(events_, endpoint_);
        } catch (const boost::system::system_error& error) {
            throw Error("cannot listen on {}: {}", url_of(endpoint_), error.code().message());
        }
        endpoint_ = acceptor_.local_endpoint();
    }

    [[nodiscard]] const tcp::endpoint& endpoint() const { return endpoint_; }

    void run() {
        accept();
        events_.run();
    }

    void stop() {
        boost::asio::post(events_, [this] {
            acceptor_.close();
            hub_.stop();
        });
    }

private:
    void accept() {
        acceptor_.async_accept([this](const SocketError& error, Socket socket) {
            if (!acceptor_.is_open()) return;
            if (!error) {
                admit(std::move(socket));
                return accept();
            }
            // The process may be out of descriptors, and trying again at once would only spin.
            pause_.expires_after(std::chrono::milliseconds(50));
            pause_.async_wait([this](const SocketError&) { accept(); });
        });
    }

    /// A connection past the limit gets one response. If too many such are open, it is closed without one.
    void admit(Socket socket) {
        constexpr std::size_t most_being_refused = 256;
        if (hub_.connection_count() >= hub_.options().most_connections + most_being_refused) return;
        SocketError ignored;
        std::ignore = socket.set_option(tcp::no_delay(true), ignored);
        std::ignore = socket.non_blocking(true, ignored);
        ++last_id_;
        hub_.add(last_id_, make_http_connection(hub_, last_id_, std::move(socket)));
    }

    boost::asio::io_context events_{1};
    tcp::endpoint endpoint_;
    Hub hub_;
    tcp::acceptor acceptor_{events_};
    boost::asio::steady_timer pause_{events_};
    ConnectionId last_id_ = 0;
};

Server::Server(const Settings& settings, const FilePolicy& files, ServerOptions options)
    : listener_(
          std::make_unique<Listener>(settings, FilePolicy{.own_book = files.own_book}, std::move(options))) {}

Server::~Server() = default;

int Server::port() const {
    return listener_->endpoint().port();
}

std::string Server::url() const {
    return url_of(listener_->endpoint());
}

void Server::run() {
    listener_->run();
}

void Server::stop() {
    listener_->stop();
}

}  // namespace outflank
