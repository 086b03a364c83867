#pragma once

#include <string>

#include "engine/board/random_square.hpp"
#include "tests/support/support.hpp"
#include "tools/train/learning/lesson.hpp"

namespace outflank::test {

/// Games of random moves, with random scores of up to 20 discs.
inline Corpus random_corpus(int games, Random random) {
    std::string packed;
    for (int i = 0; i < games; ++i) {
        std::vector<ScoredPly> game;
        for (Board board = start_board; !board.is_over(); board = board.after(game.back().move)) {
            if (board.moves() == 0) board = board.swapped();
            game.push_back({.move = random_square(board.moves(), random),
                            .is_random = random.chance(0.1),
                            .score = {random.between(-20 * steps_per_disc, 20 * steps_per_disc)}});
        }
        pack_game(game, packed);
    }
    const Scratch scratch;
    return {{scratch.write("a.games", seal_games(packed))}, 0};
}

/// It has every kind of part, but few rows.
inline trainer::Design small_design() {
    return {.shapes = {"a1b1c1a2", "c1d1e1f1", "a1b2c3"},
            .flagged_shapes = {"a1b1a2"},
            .width = 256,
            .hidden_units = 32,
            .is_rounded = false};
}

inline trainer::FloatNetwork small_network(const trainer::Device& device, std::uint64_t seed) {
    trainer::FloatNetwork network(device, small_design());
    network.scatter(Random(seed));
    return network;
}

/// A device with some random games, and a batch that has been drawn from them.
struct DrawnBatch {
    explicit DrawnBatch(trainer::DeviceKind kind = trainer::DeviceKind::cpu, int threads = 1)
        : device(kind, threads) {
        games.add(corpus, 1);
        draw(0, square_count);
    }

    void draw(std::uint64_t number, int aside_above) {
        device.run(batch.size(), trainer::DrawSamples{.games = games.ring(),
                                                      .first_game = 0,
                                                      .game_count = games.size(),
                                                      .group_size = trainer::slice_size,
                                                      .seed = 1,
                                                      .batch = number,
                                                      .aside_above = aside_above,
                                                      .boards = batch.boards.items(),
                                                      .targets = batch.targets.items()});
    }

    trainer::Device device;
    Corpus corpus = random_corpus(65, Random(1));  ///< One game is held out, which leaves 64.
    trainer::GameStore games{device, 64};
    trainer::Batch batch{device, 1};
};

}  // namespace outflank::test
