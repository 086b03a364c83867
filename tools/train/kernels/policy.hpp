#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "engine/eval/policy/layout.hpp"
#include "tools/train/kernels/head.hpp"

/// The policy's ratings and their derivatives. `Policy` describes the model. A row is one block, laid out as
/// a `PolicyRow`. A difference of 1 between two ratings makes one move e times as likely.
namespace outflank::trainer {

/// By move, from a1 to h8: the probability that it is the best.
using MoveShares = std::array<float, MoveRatings::most_moves>;

struct PolicyTables {
    /// By view, then place in a row: the square that the value is for, or `Square::pass` if there is none.
    std::array<std::array<Square, most_rated_squares>, 2 * most_features> squares;

    std::array<std::uint8_t, square_count> kinds;  ///< Squares that mirror each other are of one kind.
};

/// Where a head and a trace keep their parts, in blocks. A trace starts with the slopes of the head.
struct PolicyLayout {
    static constexpr std::size_t by_kind = 0;
    static constexpr std::size_t by_replies = 1;
    static constexpr std::size_t size = by_replies + (most_counted_moves + 1) / block_size;

    static constexpr std::size_t board_blocks = square_count / block_size + 1;  ///< With `Square::pass`.
    static constexpr std::size_t move_slopes = size;
    static constexpr std::size_t effect_slopes = move_slopes + board_blocks;
    static constexpr std::size_t trace_size = effect_slopes + board_blocks;

    // What a value of 1.0 in a row adds to a rating.
    static constexpr float effect_weight = static_cast<float>(NetworkRow::one) / rating_one;
    static constexpr float move_weight = effect_weight * PolicyRow::move_weight;
};

/// Whether the policy has anything to learn from a board.
OUTFLANK_ANY_DEVICE inline bool offers_a_choice(Board board) {
    // No selective search ranks the moves of a position that is nearer to the end.
    constexpr int fewest_ranked_empties = 8;
    const auto moves = static_cast<std::size_t>(count(moves_of(board)));
    return board.empty_count() >= fewest_ranked_empties && moves > 1 && moves <= MoveRatings::most_moves;
}

/// Rates the moves, and works out the cross-entropy with `shares` and its slopes. An item is a board.
struct DifferentiatePolicy {
    const FeatureTables* features;
    const PolicyTables* tables;
    std::span<const ByteBlock> rows;
    std::span<const Block> heads;
    std::span<const Board> boards;
    std::span<const Selection> selections;
    std::span<const Target> targets;
    std::span<const MoveShares> shares;
    std::span<Block> traces;
    std::span<float> losses;

    OUTFLANK_ANY_DEVICE void operator()(std::size_t item) const {
        const std::span<Block> trace = record_of(traces, item, PolicyLayout::trace_size);
        for (Block& block : trace) block = {};
        losses[item] = 0;
        if (!targets[item].counts) return;

        std::array<RatedMove, MoveRatings::most_moves> storage;
        const std::span<RatedMove> moves = rate(item, storage);
        float best = moves.front().rating;
        for (const RatedMove& move : moves) best = std::max(best, move.rating);
        float total = 0;
        for (const RatedMove& move : moves) total += std::exp(move.rating - best);
        const float normaliser = best + std::log(total);

        for (std::size_t i = 0; i < moves.size(); ++i) {
            const RatedMove& move = moves[i];
            losses[item] += shares[item][i] * (normaliser - move.rating);
            const float slope = std::exp(move.rating - normaliser) - shares[item][i];
            number_at(trace.subspan(PolicyLayout::by_kind), tables->kinds[index(move.square)]) += slope;
            number_at(trace.subspan(PolicyLayout::by_replies), move.replies) += slope;
            number_at(trace.subspan(PolicyLayout::move_slopes), index(move.square)) =
                PolicyLayout::move_weight * slope;
            for (const Square square : Squares(move.touched)) {
                number_at(trace.subspan(PolicyLayout::effect_slopes), index(square)) +=
                    PolicyLayout::effect_weight * slope;
            }
        }
    }

private:
    struct RatedMove {
        Square square;
        Bitboard touched;  ///< Its flips and its replies.
        std::size_t replies;
        float rating;
    };

    OUTFLANK_ANY_DEVICE std::span<RatedMove> rate(std::size_t item, std::span<RatedMove> storage) const {
        std::array<int, square_count + 1> by_move{};
        std::array<int, square_count + 1> by_effect{};
        for (const Selection selection : record_of(selections, item, features->size)) {
            const ByteBlock& row = rows[selection.row()];
            for (std::size_t place = 0; place < most_rated_squares; ++place) {
                const std::size_t square = index(tables->squares[selection.view()][place]);
                by_move[square] += row[place];
                by_effect[square] += row[most_rated_squares + place];
            }
        }

        const Board board = boards[item];
        const std::span<const Block> head = record_of(heads, stage_of(board), PolicyLayout::size);
        std::size_t size = 0;
        for (const Square square : Squares(moves_of(board))) {
            const Bitboard flipped = flips_of(board, square);
            const Bitboard replies = moves_of(board.after(square, flipped));
            int steps = PolicyRow::move_weight * by_move[index(square)];
            for (const Square touched : Squares(flipped | replies)) steps += by_effect[index(touched)];
            const std::size_t counted = counted_moves(replies);
            storage[size++] = {
                square, flipped | replies, counted,
                static_cast<float>(steps) / rating_one +
                    number_at(head.subspan(PolicyLayout::by_kind), tables->kinds[index(square)]) +
                    number_at(head.subspan(PolicyLayout::by_replies), counted)};
        }
        return storage.first(size);
    }
};

/// Gives the slopes of a row that the policy selected, from those of the squares.
struct PolicySlopes {
    static constexpr std::size_t blocks_on_cpu = 1;
    static constexpr std::size_t blocks = 1;

    const PolicyTables* tables;
    std::span<const Block> traces;

    OUTFLANK_ANY_DEVICE Block operator()(std::size_t sample, std::size_t view, std::size_t /*block*/) const {
        const std::span<const Block> trace = record_of(traces, sample, PolicyLayout::trace_size);
        Block slopes;
        for (std::size_t place = 0; place < most_rated_squares; ++place) {
            const std::size_t square = index(tables->squares[view][place]);
            slopes[place] = number_at(trace.subspan(PolicyLayout::move_slopes), square);
            slopes[most_rated_squares + place] =
                number_at(trace.subspan(PolicyLayout::effect_slopes), square);
        }
        return slopes;
    }
};

}  // namespace outflank::trainer
