#include "engine/analysis/summary.hpp"

#include <algorithm>

namespace outflank {

void ReviewSummary::add(std::size_t number, const Game& game, const GameReview& review) {
    constexpr std::size_t most_listed_mistakes = 3;
    for (const Colour colour : both_colours) {
        const auto [place, is_new] = places_.try_emplace(player_name(game, colour), players_.size());
        if (is_new) players_.push_back({.name = place->first, .searcher = review.searcher});
        PlayerSummary& player = players_[place->second];
        if (colour == Colour::black || place->first != player_name(game, Colour::black)) ++player.games;
        for (const PlyReview& ply : review.plies) {
            if (ply.position.mover != colour || ply.is_dealt || ply.played.move == Move::pass) continue;
            ++player.moves;
            player.lost[ply.phase()] += ply.loss();
            if (ply.loss() >= least_mistake) player.worst.push_back({number, ply});
        }
        std::ranges::stable_sort(player.worst, std::greater{},
                                 [](const auto& mistake) { return mistake.ply.loss(); });
        while (player.worst.size() > most_listed_mistakes) player.worst.pop_back();
    }
}

}  // namespace outflank
