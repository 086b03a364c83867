#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "tools/train/kernels/search.hpp"

namespace outflank::trainer {

/// Alpha-beta to the end of the game. It is one loop with a stack of its own, because a GPU's threads run in
/// step, and recursion would split them up.
class SmallSolver {
public:
    static constexpr int most_empties = 14;

    /// The mover must have a move.
    OUTFLANK_ANY_DEVICE static Choice solve(Board root) {
        std::array<Frame, most_empties> stack;
        std::size_t height = 0;
        Frame frame{root, moves_of(root), -square_count, square_count, below_any, 1};
        Square root_move = Move::none;
        Square best_move = Move::none;
        for (;;) {
            int score = 0;
            if (frame.untried == 0 || frame.best >= frame.beta) {
                if (height == 0) return {best_move, static_cast<float>(frame.best)};
                score = frame.sign * frame.best;
                frame = stack[--height];
            } else {
                const Square move = next_move(frame.board, frame.untried);
                frame.untried ^= bit(move);
                if (height == 0) root_move = move;
                const Successor next = Successor::of(frame.board, move);
                if (next.moves != 0 && next.board.empty_count() > 1) {
                    stack[height++] = frame;
                    frame = frame.below(next);
                    continue;
                }
                score = next.sign * last_score(next);
            }
            if (height == 0 && score > frame.best) best_move = root_move;
            frame.best = std::max(frame.best, score);
        }
    }

private:
    static constexpr int below_any = -square_count - 1;

    struct Frame {
        Board board;
        Bitboard untried;
        int alpha;
        int beta;
        int best;
        int sign;

        [[nodiscard]] constexpr Frame below(const Successor& next) const {
            const int raised = std::max(alpha, best);
            return next.sign < 0 ? Frame{next.board, next.moves, -beta, -raised, below_any, -1}
                                 : Frame{next.board, next.moves, raised, beta, below_any, 1};
        }
    };

    /// The result of a game that is over, or has one square left.
    OUTFLANK_ANY_DEVICE static int last_score(const Successor& position) {
        if (position.moves == 0) return position.board.final_score().value;
        const Square move = first_square(position.moves);
        return -position.board.after(move, flips_of(position.board, move)).final_score().value;
    }

    /// The moves that leave the fewest replies, with a corner counted twice.
    OUTFLANK_ANY_DEVICE static Bitboard most_forcing(Board board, Bitboard moves) {
        int fewest = 2 * square_count;
        Bitboard best = 0;
        for (const Square move : Squares(moves)) {
            const Bitboard replies = moves_of(board.after(move, flips_of(board, move)));
            const int size = count(replies) + count(replies & corner_squares);
            best = size < fewest ? bit(move) : best | (size == fewest ? bit(move) : 0);
            fewest = std::min(fewest, size);
        }
        return best;
    }

    /// Far from the end, forcing moves come first. Next come quadrants with an odd number of empties. Within
    /// them, corners come first and the corners' neighbours last.
    OUTFLANK_ANY_DEVICE static Square next_move(Board board, Bitboard moves) {
        const Bitboard empties = board.empties();
        if (count(empties) > 6 && count(moves) > 1) moves = most_forcing(board, moves);
        Bitboard odd = 0;
        for (const int shift : {0, 4, 32, 36}) {
            const Bitboard quadrant = Bitboard{0x0f0f0f0f} << shift;
            odd |= count(empties & quadrant) % 2 != 0 ? quadrant : 0;
        }
        for (const Bitboard preferred : {odd, corner_squares, ~(x_squares | c_squares)})
            moves = (moves & preferred) != 0 ? moves & preferred : moves;
        return first_square(moves);
    }
};

/// An item is a board. One whose mover has no move is skipped.
struct ChooseExactly {
    std::span<const Board> boards;
    std::span<Choice> choices;

    OUTFLANK_ANY_DEVICE void operator()(std::size_t item) const {
        if (moves_of(boards[item]) != 0) choices[item] = SmallSolver::solve(boards[item]);
    }
};

}  // namespace outflank::trainer
