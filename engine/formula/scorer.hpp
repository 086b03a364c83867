#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/base/random.hpp"
#include "engine/board/board.hpp"
#include "engine/formula/formula.hpp"

namespace outflank {

/// A formula, compiled to score a position's moves side by side in vector lanes.
class FormulaScorer {
public:
    explicit FormulaScorer(Subtree formula);

    /// The scores of the moves, from a1 to h8. They are valid until the next call.
    [[nodiscard]] std::span<const double> scores(Board board, Bitboard moves, Random& random);

    /// The first of the best moves. A score that is not a number is the worst.
    [[nodiscard]] Square best(Board board, Bitboard moves, Random& random);

private:
    static constexpr std::size_t lanes = 4;
    using Quad = double __attribute__((vector_size(lanes * sizeof(double))));

    /// Most positions have no more than twelve moves, so most take one round.
    static constexpr std::size_t quads = 3;
    static constexpr std::size_t round_size = quads * lanes;

    struct Slot {
        Quad values[quads];  // NOLINT(modernize-avoid-c-arrays): std::array would drop the vector attribute.
    };

    struct Step {
        Symbol operation;
        std::uint16_t left;
        std::uint16_t right;
        std::uint16_t result;
    };

    /// Returns the slot that will hold the subtree's value.
    std::uint16_t compile(Subtree tree);

    void read_move(std::size_t lane, Board board, Square move, Random& random);

    std::vector<Slot> slots_;  ///< The variables come first.
    std::vector<Step> steps_;
    std::uint16_t answer_;
    bool looks_ahead_;
    bool reads_regions_;
    std::array<double, square_count + round_size> scores_{};
};

}  // namespace outflank
