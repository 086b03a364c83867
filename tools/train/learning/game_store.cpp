#include "tools/train/learning/game_store.hpp"

#include <vector>

#include "engine/base/parallel.hpp"

namespace outflank::trainer {
namespace {

StoredGame stored_game(std::string_view packed, std::span<const Sample> samples) {
    StoredGame game{.length = static_cast<std::uint8_t>(samples.size()), .plies = {}, .labels = {}};
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const ScoredPly ply = ply_at(packed, i);
        game.plies[i] = {
            .move = ply.move,
            .is_random = ply.is_random,
            .moves_again = i + 1 < samples.size() && contains(samples[i + 1].board.player, ply.move)};
        game.labels[i] = static_cast<std::int16_t>(samples[i].label.value);
    }
    return game;
}

}  // namespace

void GameStore::add(const Corpus& corpus, int threads) {
    const std::span<const std::string_view> games =
        corpus.games().last(std::min(corpus.games().size(), games_.size()));
    constexpr std::size_t games_at_a_time = 1024;
    parallel_for(games.size() / games_at_a_time + 1, threads, [&](std::size_t part, int /*thread*/) {
        std::vector<Sample> samples;
        for (std::size_t i = part * games_at_a_time; i < std::min((part + 1) * games_at_a_time, games.size());
             ++i) {
            samples.clear();
            label_game(games[i], corpus.lambda(), samples);
            games_[(added_ + i) % games_.size()] = stored_game(games[i], samples);
        }
    });
    added_ += games.size();
}

}  // namespace outflank::trainer
