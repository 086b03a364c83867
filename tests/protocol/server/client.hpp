#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace outflank::test {

struct Response {
    int status = 0;  ///< It is 0 if the server closed the connection instead.
    std::string head{};
    std::string body{};
};

/// A client on loopback that sends exactly the bytes that it is given. It shares no code with the server.
class Client {
public:
    explicit Client(int port);
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client();

    /// Returns false if the server has closed the connection.
    bool send(std::string_view bytes) const;
    void finish_sending() const;
    [[nodiscard]] Response receive();

    /// `headers` are whole lines. A `Host` is added unless they start with one.
    [[nodiscard]] Response get(std::string_view target, std::string_view headers = "");
    [[nodiscard]] Response post(std::string_view body, std::string_view headers = "");

    [[nodiscard]] Response open_websocket(std::string_view target = "/v1/ws", std::string_view headers = "");
    bool send_message(std::string_view text) const;

    /// Skips pings. The last message is `closed`, with the code if there was one.
    [[nodiscard]] std::string receive_message();

private:
    [[nodiscard]] std::optional<std::string> take(std::size_t size);
    bool fill();

    int socket_;
    std::string buffer_;
};

[[nodiscard]] std::string request_text(std::string_view method, std::string_view target,
                                       std::string_view headers = "", std::string_view body = "");

}  // namespace outflank::test
