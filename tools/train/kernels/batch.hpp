#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/board/random_square.hpp"
#include "tools/train/games.hpp"
#include "tools/train/kernels/policy.hpp"

/// Drawing a batch of samples from stored games.
namespace outflank::trainer {

/// A game with its labels. Passes are left out, so the number of a ply gives the number of empty squares.
struct alignas(64) StoredGame {
    struct Ply {
        Square move;
        bool is_random : 1;
        bool moves_again : 1;  ///< The opponent has to pass after it.
    };

    std::uint8_t length;
    std::array<Ply, most_plies> plies;
    std::array<std::int16_t, most_plies> labels;  ///< In the steps of a Score.
};

/// A batch has equally many samples in each *group*. Group 0 has positions with `fewest_scored_empties`,
/// group 1 those with one more, and so on. The few positions that all games start with share the last group.
constexpr std::size_t group_count = 53;

constexpr int fewest_empties_in_group(std::size_t group) {
    return fewest_scored_empties + static_cast<int>(group);
}

/// An item is a sample. Each group goes through the games in an order of its own, and sees every game once
/// before it sees any twice.
struct DrawSamples {
    std::span<const StoredGame> games;  ///< A ring.
    std::size_t first_game;
    std::size_t game_count;
    std::size_t group_size;
    std::uint64_t seed;
    std::uint64_t batch;

    /// Positions with more empties than this are replaced by one that is a random move off the game.
    int aside_above;

    std::span<Board> boards;
    std::span<Target> targets;
    Board start = start_board;

    OUTFLANK_ANY_DEVICE void operator()(std::size_t item) const {
        const std::size_t group = item / group_size;
        const std::uint64_t turn = batch * group_size + item % group_size;
        Random random(derive_seed(seed, turn * group_count + group));
        const int first_ply = most_plies - fewest_empties_in_group(group);
        const auto ply =
            static_cast<std::size_t>(group + 1 < group_count ? first_ply : random.between(0, first_ply));
        const StoredGame& game = game_at(group, turn);
        prefetch(&game_at(group, turn + 2), 1);

        Board board = start;
        Target target{.score = 0, .best = Move::none, .counts = ply < game.length, .is_aside = false};
        if (target.counts && ply > 0 && fewest_empties_in_group(group) > aside_above) {
            const Board parent = replay(game, ply - 1);
            const Successor next = Successor::of(parent, random_square(moves_of(parent), random));
            board = next.board;
            target.counts = target.is_aside = next.moves != 0;
        } else if (target.counts) {
            board = replay(game, ply);
            target.score = static_cast<float>(game.labels[ply]) / steps_per_disc;
            if (!game.plies[ply].is_random) target.best = game.plies[ply].move;
        }

        // Games from the usual start favour one handedness, which the rows must not learn.
        const Symmetry symmetry = Symmetry::numbered(random.below(std::size_t{8}));
        if (target.best != Move::none) target.best = symmetry(target.best);
        boards[item] = symmetry(board);
        targets[item] = target;
    }

private:
    [[nodiscard]] OUTFLANK_ANY_DEVICE const StoredGame& game_at(std::size_t group, std::uint64_t turn) const {
        // Multiplying by a prime that is larger than the number of games shuffles them.
        constexpr std::uint64_t prime = 2'654'435'761;
        const std::uint64_t offset = derive_seed(~seed, turn / game_count * group_count + group) >> 32;
        return games[(first_game + (turn % game_count * prime + offset) % game_count) % games.size()];
    }

    [[nodiscard]] OUTFLANK_ANY_DEVICE Board replay(const StoredGame& game, std::size_t plies) const {
        Board board = start;
        for (std::size_t i = 0; i < plies; ++i) {
            const Square move = game.plies[i].move;
            board = board.after(move, flips_of(board, move));
            if (game.plies[i].moves_again) board = board.swapped();
        }
        return board;
    }
};

/// An item is a sample.
struct TakeTeachersScores {
    std::span<const float> scores;
    std::span<Target> targets;

    OUTFLANK_ANY_DEVICE void operator()(std::size_t item) const {
        constexpr float most = square_count;
        if (targets[item].is_aside) targets[item].score = std::clamp(scores[item], -most, +most);
    }
};

/// Makes the game's own move the policy's target. An item is a sample.
struct ShareByGame {
    std::span<const Board> boards;
    std::span<Target> targets;
    std::span<MoveShares> shares;

    OUTFLANK_ANY_DEVICE void operator()(std::size_t item) const {
        Target& target = targets[item];
        target.counts = target.best != Move::none && offers_a_choice(boards[item]);
        if (!target.counts) return;
        shares[item] = {};
        shares[item][static_cast<std::size_t>(count(moves_of(boards[item]) & (bit(target.best) - 1)))] = 1;
    }
};

}  // namespace outflank::trainer
