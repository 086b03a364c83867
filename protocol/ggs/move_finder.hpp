#pragma once

#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>

#include "protocol/ggs/live_game.hpp"
#include "protocol/transport/tcp_client.hpp"
#include "protocol/workspace/workspace.hpp"

namespace outflank::ggs {

/// Our games by their ids.
using LiveGames = std::map<std::string, LiveGame>;

/// Finds the moves that the games are waiting for, one search at a time and in the background.
class MoveFinder {
public:
    using OnMove = std::function<void(const std::string& game_id, const Ply& ply)>;

    MoveFinder(Workspace& workspace, ServerLink& link, LiveGames& games, OnMove on_move);

    /// Call this after any change to the games. It stops a search that is no longer wanted, and starts one
    /// that is.
    void attend();

private:
    struct Turn {
        std::string game_id;
        Position position;
        bool is_bid;
    };

    [[nodiscard]] LiveGames::iterator most_urgent();
    [[nodiscard]] bool is_still_wanted(const Turn& turn) const;
    void think(const std::string& game_id, const LiveGame& game);
    void ponder();

    Workspace& workspace_;  ///< While `is_busy_`, only the background may touch it.
    ServerLink& link_;
    LiveGames& games_;
    OnMove on_move_;
    bool is_busy_ = false;
    std::optional<Turn> turn_;  ///< There is none while pondering.
    std::stop_source stop_;
};

}  // namespace outflank::ggs
