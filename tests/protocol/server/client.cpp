#include "tests/protocol/server/client.hpp"

#include <array>

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include "engine/base/error.hpp"

namespace outflank::test {
namespace {

std::size_t big_endian(std::string_view bytes) {
    std::size_t number = 0;
    for (const char byte : bytes) number = number << 8U | static_cast<unsigned char>(byte);
    return number;
}

}  // namespace

std::string request_text(std::string_view method, std::string_view target, std::string_view headers,
                         std::string_view body) {
    return fmt::format("{} {} HTTP/1.1\r\n{}{}Content-Length: {}\r\n\r\n{}", method, target,
                       headers.starts_with("Host:") ? "" : "Host: 127.0.0.1\r\n", headers, body.size(), body);
}

Client::Client(int port) : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    // A test fails, and does not hang, if the server never answers.
    const timeval patience{.tv_sec = 120, .tv_usec = 0};
    for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO})
        ::setsockopt(socket_, SOL_SOCKET, option, &patience, sizeof patience);
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(static_cast<std::uint16_t>(port));
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    if (::connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
        ::close(socket_);
        throw Error("nothing listens on port {}", port);
    }
}

Client::~Client() {
    ::close(socket_);
}

bool Client::send(std::string_view bytes) const {
    const ssize_t sent = ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno == EAGAIN) throw Error("the server neither reads nor closes");
    return sent == std::ssize(bytes);
}

void Client::finish_sending() const {
    ::shutdown(socket_, SHUT_WR);
}

bool Client::fill() {
    std::array<char, 4096> bytes{};
    const ssize_t size = ::recv(socket_, bytes.data(), bytes.size(), 0);
    if (size < 0 && errno == EAGAIN) throw Error("the server neither answers nor closes");
    if (size > 0) buffer_.append(bytes.data(), static_cast<std::size_t>(size));
    return size > 0;
}

std::optional<std::string> Client::take(std::size_t size) {
    while (buffer_.size() < size) {
        if (!fill()) return std::nullopt;
    }
    std::string taken = buffer_.substr(0, size);
    buffer_.erase(0, size);
    return taken;
}

Response Client::receive() {
    while (buffer_.find("\r\n\r\n") == std::string::npos) {
        if (!fill()) return {};
    }
    Response response{.head = take(buffer_.find("\r\n\r\n") + 4).value()};
    response.status = std::stoi(response.head.substr(response.head.find(' ')));
    constexpr std::string_view length = "Content-Length: ";
    if (const std::size_t at = response.head.find(length); at != std::string::npos)
        response.body = take(std::stoul(response.head.substr(at + length.size()))).value_or("");
    return response;
}

Response Client::get(std::string_view target, std::string_view headers) {
    send(request_text("GET", target, headers));
    return receive();
}

Response Client::post(std::string_view body, std::string_view headers) {
    send(request_text("POST", "/v1/query", headers, body));
    return receive();
}

Response Client::open_websocket(std::string_view target, std::string_view headers) {
    return get(target,
               fmt::format("{}Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                           "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n",
                           headers));
}

bool Client::send_message(std::string_view text) const {
    using Header = std::pair<std::size_t, int>;
    const Header extended = text.size() <= UINT16_MAX ? Header{126, 2} : Header{127, 8};
    const auto [short_length, length_bytes] = text.size() < 126 ? Header{text.size(), 0} : extended;
    std::string frame{'\x81', static_cast<char>(0x80U | short_length)};
    for (int byte = length_bytes; byte-- > 0;) frame += static_cast<char>(text.size() >> (8 * byte));
    // A mask of zeros leaves the text as it is.
    return send(frame.append(4, '\0').append(text));
}

std::string Client::receive_message() {
    while (const std::optional<std::string> start = take(2)) {
        std::size_t size = big_endian(start->substr(1));
        if (size >= 126) size = big_endian(take(size == 126 ? 2 : 8).value());
        std::string payload = take(size).value_or("");
        if (start->front() == '\x88') return fmt::format("closed {}", big_endian(payload.substr(0, 2)));
        if (start->front() == '\x81') return payload;
    }
    return "closed";
}

}  // namespace outflank::test
