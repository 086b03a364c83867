#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/analysis/analysis.hpp"

namespace outflank {

/// One player's losses over several games. Dealt moves and passes are not counted.
struct PlayerSummary {
    struct Mistake {
        std::size_t game;
        PlyReview ply;
    };

    std::string name;
    std::size_t games = 0;
    std::size_t moves = 0;
    PhaseLosses lost{};
    std::vector<Mistake> worst{};  ///< The most expensive comes first.
    std::string searcher{};        ///< As in the reviews.

    [[nodiscard]] double total_loss() const { return lost[0] + lost[1] + lost[2]; }
};

class ReviewSummary {
public:
    /// The game is number `number` in its file.
    void add(std::size_t number, const Game& game, const GameReview& review);

    /// In the order in which they first played.
    [[nodiscard]] const std::vector<PlayerSummary>& players() const { return players_; }

private:
    std::vector<PlayerSummary> players_;
    std::map<std::string, std::size_t> places_;
};

}  // namespace outflank
