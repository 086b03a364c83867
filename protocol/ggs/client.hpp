#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/ggs/lobby.hpp"
#include "protocol/ggs/message.hpp"
#include "protocol/ggs/move_finder.hpp"

namespace outflank::ggs {

struct ClientOptions {
    std::string login;
    std::string password;
    Terms terms{};
    std::optional<int> matches{};  ///< The client leaves once so many have a result.
};

/// Where the client's work goes. Each text is one line of printable ASCII, without the password.
struct ClientOutputs {
    std::function<void(std::string_view)> report;
    std::function<void(char direction, std::string_view)> log;  ///< `>` is for what comes in.
    std::function<void(const Game&)> save;
};

/// A player on the Generic Game Server: bytes in, calls on the workspace, bytes out. It obeys only the server
/// and its Othello service. A refused login is an Error.
class Client final : public Conversation {
public:
    Client(Workspace& workspace, ServerLink& link, ClientOptions options, ClientOutputs outputs);

    void receive(std::string_view bytes) override;
    void tick() override;
    void lose_connection(std::string_view reason) override;
    void leave() override;

private:
    enum class Stage : std::uint8_t { greeting, sent_login, sent_password, logged_in };

    /// What lasts as long as one connection.
    struct Connection {
        Stage stage = Stage::greeting;
        LineSplitter lines{};
        MessageReader messages{};
        std::optional<Seconds> heard_at{};
        bool has_pinged = false;
    };

    void log_in(std::string_view line);
    void enter_lobby();
    void close_lobby();
    void hear(const Message& message);
    void hear_server(std::string_view text);
    void hear_othello(const std::vector<std::string>& lines);

    void end_match(const MatchNotice& notice);
    void follow_game(const std::vector<std::string>& lines);
    void reload(const std::string& game_id);
    void end_game(std::string_view text);
    void save(const Game& game) const;

    [[nodiscard]] std::string shown(std::string_view text) const;
    void report(std::string_view text) const { outputs_.report(shown(text)); }
    void send(std::string_view line);

    ServerLink& link_;
    ClientOptions options_;
    ClientOutputs outputs_;
    Connection connection_;
    std::optional<Lobby> lobby_;
    LiveGames games_;
    MoveFinder move_finder_;
    int matches_played_ = 0;
    int reloads_ = 0;  ///< Requests to resend a game since the last good update.
    bool has_left_ = false;
};

}  // namespace outflank::ggs
