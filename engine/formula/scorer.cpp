#include "engine/formula/scorer.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "engine/board/random_square.hpp"

namespace outflank {
namespace {

/// The discs that the player of the last move still has after a random reply.
int survivors(Board after, Random& random) {
    const Bitboard replies = after.moves();
    if (replies == 0) return count(after.opponent);
    return count(after.after(random_square(replies, random)).player);
}

bool uses_any(Subtree formula, Symbol first, Symbol last) {
    return std::ranges::any_of(formula,
                               [&](Gene gene) { return gene.symbol >= first && gene.symbol <= last; });
}

}  // namespace

FormulaScorer::FormulaScorer(Subtree formula)
    : slots_(variable_count),
      answer_(compile(formula)),
      looks_ahead_(uses_any(formula, Symbol::next_board_value, Symbol::next_board_value)),
      reads_regions_(uses_any(formula, Symbol::black_corners, Symbol::white_edges)) {}

std::uint16_t FormulaScorer::compile(Subtree tree) {
    const Gene root = tree.front();
    if (root.symbol < Symbol::constant) return static_cast<std::uint16_t>(root.symbol);
    const auto slot = static_cast<std::uint16_t>(slots_.size());
    for (Quad& quad : slots_.emplace_back().values) quad += root.value;
    if (root.is_operation()) {
        const std::uint16_t left = compile(left_of(tree));
        steps_.push_back({root.symbol, left, compile(right_of(tree)), slot});
    }
    return slot;
}

void FormulaScorer::read_move(std::size_t lane, Board board, Square move, Random& random) {
    const auto set = [&](Symbol variable, int value) {
        slots_[static_cast<std::size_t>(variable)].values[lane / lanes][lane % lanes] = value;
    };
    const Board after = board.after(move, board.flips(move));
    const auto set_counts = [&](Symbol own, Symbol opposing, Bitboard region) {
        set(own, count(after.opponent & region));
        set(opposing, count(after.player & region));
    };
    set_counts(Symbol::black, Symbol::white, all_squares);
    set(Symbol::x, column_of(move) + 1);
    set(Symbol::y, row_of(move) + 1);
    if (looks_ahead_) set(Symbol::next_board_value, survivors(after, random));
    if (!reads_regions_) return;
    set_counts(Symbol::black_corners, Symbol::white_corners, corner_squares);
    set_counts(Symbol::black_near_corners, Symbol::white_near_corners, x_squares | c_squares);
    set_counts(Symbol::black_edges, Symbol::white_edges, edge_squares & ~(corner_squares | c_squares));
}

std::span<const double> FormulaScorer::scores(Board board, Bitboard moves, Random& random) {
    const auto size = static_cast<std::size_t>(count(moves));
    Slot* const slots = slots_.data();
    for (std::size_t done = 0; done < size; done += round_size) {
        for (std::size_t lane = 0; lane < round_size && moves != 0; ++lane, moves &= moves - 1) {
            read_move(lane, board, first_square(moves), random);
        }
        for (const Step step : steps_) {
            Slot result;
            for (std::size_t i = 0; i < quads; ++i) {
                operate(step.operation, slots[step.left].values[i], slots[step.right].values[i],
                        result.values[i]);
            }
            for (std::size_t i = 0; i < quads; ++i) slots[step.result].values[i] = result.values[i];
        }
        std::memcpy(&scores_[done], &slots[answer_], sizeof(Slot));
    }
    return {scores_.data(), size};
}

Square FormulaScorer::best(Board board, Bitboard moves, Random& random) {
    Square best_move = first_square(moves);
    double best_score = -HUGE_VAL;
    for (const double score : scores(board, moves, random)) {
        best_move = score > best_score ? first_square(moves) : best_move;
        best_score = score > best_score ? score : best_score;
        moves &= moves - 1;
    }
    return best_move;
}

}  // namespace outflank
