#include "tools/evolve/arena.hpp"

#include "engine/board/random_square.hpp"
#include "engine/formula/scorer.hpp"
#include "engine/strategy/registry.hpp"

namespace outflank {
namespace {

/// Plays to the end, and returns the last board as the side that `own` plays sees it.
template <class Own, class Other>
Board play_out(bool own_turn, int random_plies, Random& random, Own own, Other other) {
    Board board = start_board;
    for (int ply = 0;; own_turn = !own_turn) {
        const Bitboard moves = board.moves();
        if (moves == 0) {
            if (board.swapped().moves() == 0) return own_turn ? board : board.swapped();
            board = board.swapped();
        } else if (ply++ < random_plies) {
            board = board.after(random_square(moves, random));
        } else {
            const Square move = own_turn ? own(board, moves) : other(board, moves);
            board = board.after(move, board.flips(move));
        }
    }
}

}  // namespace

double Tally::preference(Square square) const {
    return static_cast<double>(chosen[index(square)]) / std::max(1, offered[index(square)]);
}

Arena::Arena(const Trial& trial) : trial_(trial) {
    for (const Opponent& opponent : trial.opponents) {
        strategies_.push_back(opponent.player.strategy.name == "random"
                                  ? nullptr
                                  : make_strategy(opponent.player.strategy, 0, opponent.resources));
    }
}

Tally Arena::play(const Formula& formula, int games, std::uint64_t seed, Detail detail) {
    FormulaScorer scorer(formula);
    Tally tally;
    for (std::size_t game = 0; game < static_cast<std::size_t>(games); ++game) {
        Random luck(derive_seed(seed, game));
        Random foresight(luck.next());
        const std::size_t turn = game / 2 % strategies_.size();
        Strategy* const strategy = strategies_[turn].get();
        if (strategy != nullptr) strategy->new_game(luck.next());

        const auto own = [&](Board board, Bitboard moves) {
            if (count(moves) == 1) return first_square(moves);
            const Square move = scorer.best(board, moves, foresight);
            if (detail == Detail::squares) {
                for (const Square square : Squares(moves)) ++tally.offered[index(square)];
                ++tally.chosen[index(move)];
            }
            return move;
        };
        const auto other = [&](Board board, Bitboard moves) {
            if (strategy == nullptr) return random_square(moves, luck);
            const Opponent& opponent = trial_.opponents[turn];
            return strategy
                ->choose({.board = board,
                          .limits = opponent.player.limits,
                          .purpose = Purpose::play,
                          .noise = opponent.player.noise,
                          .naivety = opponent.player.naivety})
                .moves.front()
                .move;
        };
        const bool is_black = trial_.colour ? trial_.colour == Colour::black : game % 2 == 0;
        const Board last = play_out(is_black, trial_.random_plies, luck, own, other);
        tally.opposing_discs += count(last.opponent);
        tally.wins += last.disc_difference() > 0 ? 1 : 0;
        tally.draws += last.disc_difference() == 0 ? 1 : 0;
        tally.losses += last.disc_difference() < 0 ? 1 : 0;
    }
    return tally;
}

}  // namespace outflank
