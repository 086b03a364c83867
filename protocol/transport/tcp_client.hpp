#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "engine/base/time.hpp"

namespace outflank {

/// What a conversation may do with its connection. None of these waits, or calls back before it returns.
class ServerLink {
public:
    ServerLink() = default;
    ServerLink(const ServerLink&) = delete;
    ServerLink& operator=(const ServerLink&) = delete;
    virtual ~ServerLink() = default;

    virtual void send(std::string_view bytes) = 0;

    /// Gives up this connection, so that another is made.
    virtual void drop(std::string_view reason) = 0;

    /// Ends the conversation for good, once what was sent has left.
    virtual void finish() = 0;

    /// Runs `work` on another thread, and then `done` on the conversation's own.
    virtual void run_in_background(std::function<void()> work, std::function<void()> done) = 0;

    [[nodiscard]] virtual Seconds now() const = 0;
};

/// Our side of a dialogue with a server. All calls come on one thread.
class Conversation {
public:
    Conversation() = default;
    Conversation(const Conversation&) = delete;
    Conversation& operator=(const Conversation&) = delete;
    virtual ~Conversation() = default;

    virtual void receive(std::string_view bytes) = 0;

    /// Comes twice a second while there is a connection.
    virtual void tick() = 0;

    /// The connection is gone, or could not be made again. Any bytes that follow come from a new one.
    virtual void lose_connection(std::string_view reason) = 0;

    /// Ends the conversation, because of a signal or a failure. It must stop any work in the background, and
    /// not throw.
    virtual void leave() = 0;
};

/// Holds a conversation with a TCP server, and connects again whenever the connection is lost.
class TcpClient {
public:
    TcpClient(std::string host, std::uint16_t port);
    TcpClient(const TcpClient&) = delete;
    TcpClient& operator=(const TcpClient&) = delete;
    ~TcpClient();

    [[nodiscard]] ServerLink& link();

    /// Returns when the conversation has finished. It is an Error if the first connection cannot be made.
    void run(Conversation& conversation);

    /// Makes the conversation leave. Any thread may call this.
    void interrupt();

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace outflank
