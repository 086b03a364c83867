#pragma once

#include <memory>
#include <string>

#include "protocol/server/options.hpp"
#include "protocol/settings/settings.hpp"

namespace outflank {

/// Answers JSON requests over HTTP and WebSocket. It keeps nothing from one request to the next.
class Server {
public:
    /// It listens from here on. Callers share `settings` and what `files` gives, but can name no file.
    Server(const Settings& settings, const FilePolicy& files, ServerOptions options);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server();

    [[nodiscard]] int port() const;
    [[nodiscard]] std::string url() const;

    /// Serves on this thread, until `stop` has been called and every request has its answer.
    void run();

    /// Any thread may call this.
    void stop();

private:
    class Listener;
    std::unique_ptr<Listener> listener_;
};

}  // namespace outflank
