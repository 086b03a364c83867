#pragma once

#include <algorithm>
#include <span>

#include "tools/train/kernels/rows.hpp"

/// The network's head and its derivatives. `NetworkHead` gives the formula. Scores are in its units here.
namespace outflank::trainer {

/// Where a head keeps each kind of weight, in blocks. Its *trace* is what it worked out for one board, which
/// is all that the gradient needs.
struct HeadLayout {
    static constexpr std::size_t layer_inputs = network_inputs / block_size;

    std::size_t layers;
    std::size_t groups;  ///< Of hidden units.
    bool is_rounded;     ///< Whether every step rounds as the engine does.

    [[nodiscard]] constexpr std::size_t row_blocks() const { return layers * layer_blocks; }
    [[nodiscard]] constexpr std::size_t inputs() const { return layers * layer_inputs; }
    [[nodiscard]] constexpr std::size_t units() const { return groups * block_size; }

    /// The input that a block of the rows' sum goes to.
    [[nodiscard]] static constexpr std::size_t input_from(std::size_t block) {
        return block / layer_blocks * layer_inputs + input_of(block % layer_blocks * block_size) / block_size;
    }

    /// A group's weights have a block for each single input.
    [[nodiscard]] constexpr std::size_t weights_of(std::size_t group) const {
        return group * inputs() * block_size;
    }
    [[nodiscard]] constexpr std::size_t direct() const { return weights_of(groups); }
    [[nodiscard]] constexpr std::size_t hidden_bias() const { return direct() + inputs(); }
    [[nodiscard]] constexpr std::size_t output() const { return hidden_bias() + groups; }
    [[nodiscard]] constexpr std::size_t output_bias() const { return output() + groups; }
    [[nodiscard]] constexpr std::size_t size() const { return output_bias() + 1; }

    // A trace starts with the squared inputs. A *slope* is the derivative of the loss by some value.
    [[nodiscard]] constexpr std::size_t plain_inputs() const { return inputs(); }
    [[nodiscard]] constexpr std::size_t hidden() const { return plain_inputs() + inputs(); }
    [[nodiscard]] constexpr std::size_t hidden_slopes() const { return hidden() + groups; }
    [[nodiscard]] constexpr std::size_t output_slope() const { return hidden_slopes() + groups; }
    [[nodiscard]] constexpr std::size_t trace_size() const { return output_slope() + 1; }
};

/// The positive part of a sum, cut off where the engine cuts it.
OUTFLANK_ANY_DEVICE inline Block rectified(const Block& sum) {
    return sum.within(0, static_cast<float>(NetworkHead::most_squared) / NetworkRow::one);
}

/// An item is a board.
struct RunHead {
    HeadLayout layout;
    std::span<const Block> heads;
    std::span<const Board> boards;
    std::span<const SumBlock> sums;
    std::span<Block> traces;
    std::span<float> scores;  ///< In discs.

    OUTFLANK_ANY_DEVICE void operator()(std::size_t item) const {
        const std::span<const Block> head = record_of(heads, stage_of(boards[item]), layout.size());
        const std::span<Block> trace = record_of(traces, item, layout.trace_size());
        for (std::size_t layer = 0; layer < layout.layers; ++layer)
            take_inputs(record_of(sums, item * layout.layers + layer, layer_blocks), trace, layer);

        Block total = head[layout.output_bias()];
        for (std::size_t i = 0; i < layout.inputs(); ++i)
            total += trace[layout.plain_inputs() + i] * head[layout.direct() + i];
        for (std::size_t group = 0; group < layout.groups; ++group) {
            // Each addition waits for the last one in its sum, so there are several sums.
            std::array<Block, 4> parts{head[layout.hidden_bias() + group]};
            for (std::size_t i = 0; i < layout.inputs(); ++i) {
                const std::span<const Block> weights =
                    head.subspan(layout.weights_of(group) + i * block_size);
#pragma GCC unroll 16
                for (std::size_t lane = 0; lane < block_size; ++lane)
                    parts[lane % parts.size()] += weights[lane] * trace[i][lane];
            }
            const Block hidden = in_16_bits((parts[0] + parts[1]) + (parts[2] + parts[3]));
            trace[layout.hidden() + group] = hidden;
            total += hidden * head[layout.output() + group];
        }
        scores[item] = NetworkHead::unit_discs * total.sum();
    }

private:
    OUTFLANK_ANY_DEVICE void take_inputs(std::span<const SumBlock> sum, std::span<Block> trace,
                                         std::size_t layer) const {
        std::array<Block, HeadLayout::layer_inputs> plain{};
        std::array<Block, HeadLayout::layer_inputs> squares{};
#pragma GCC unroll 8
        for (std::size_t block = 0; block < layer_blocks; ++block) {
            const Block values = Block::of(sum[block]);
            plain[HeadLayout::input_from(block)] += values;
            squares[HeadLayout::input_from(block)] += in_16_bits(rectified(values) * rectified(values));
        }
        squares.front() = in_16_bits(squares.front());
        for (std::size_t i = 0; i < plain.size(); ++i) {
            trace[layer * plain.size() + i] = squares[i];
            trace[layout.plain_inputs() + layer * plain.size() + i] = plain[i];
        }
    }

    /// The positive part, as one of the engine's integers would hold it.
    [[nodiscard]] OUTFLANK_ANY_DEVICE Block in_16_bits(const Block& values) const {
        const Block cut = values.within(0, static_cast<float>(INT16_MAX) / NetworkRow::one);
        // The engine rounds a half up.
        return layout.is_rounded ? (cut + Block::all(0x1p-18F)).rounded(NetworkRow::one) : cut;
    }
};

/// What the network should say of a board.
struct Target {
    float score;    ///< In discs.
    Move best;      ///< The move that the game chose, if it is known.
    bool counts;    ///< False for a board that only fills its place in a batch.
    bool is_aside;  ///< The board is a random move off its game, so a teacher must give its score.
};

/// Huber's loss: half the squared error up to this many units, and a straight line beyond.
constexpr float largest_slope = 1.5F;

/// Works out the slopes of a trace, and those of the rows' sum. They pass through any rounding unchanged. An
/// item is a board.
struct DifferentiateHead {
    HeadLayout layout;
    std::span<const Block> heads;
    std::span<const Board> boards;
    std::span<const SumBlock> sums;
    std::span<const float> scores;
    std::span<const Target> targets;
    std::span<Block> traces;
    std::span<Block> sum_slopes;

    OUTFLANK_ANY_DEVICE void operator()(std::size_t item) const {
        const std::span<const Block> head = record_of(heads, stage_of(boards[item]), layout.size());
        const std::span<Block> trace = record_of(traces, item, layout.trace_size());
        const float error = (scores[item] - targets[item].score) / NetworkHead::unit_discs;
        const float slope = targets[item].counts ? std::clamp(error, -largest_slope, +largest_slope) : 0;
        trace[layout.output_slope()] = {};
        trace[layout.output_slope()][0] = slope;
        for (std::size_t group = 0; group < layout.groups; ++group) {
            trace[layout.hidden_slopes() + group] =
                (head[layout.output() + group] * slope).where_positive(trace[layout.hidden() + group]);
        }

        for (std::size_t layer = 0; layer < layout.layers; ++layer) {
            const std::size_t first_input = layer * HeadLayout::layer_inputs;
            std::array<Block, HeadLayout::layer_inputs> square_slopes{};
            for (std::size_t i = 0; i < network_inputs; ++i) {
                Block products{};
                for (std::size_t group = 0; group < layout.groups; ++group) {
                    products += head[layout.weights_of(group) + layer * network_inputs + i] *
                                trace[layout.hidden_slopes() + group];
                }
                square_slopes[i / block_size][i % block_size] = products.sum();
            }
#pragma GCC unroll 8
            for (std::size_t block = 0; block < layer_blocks; ++block) {
                const std::size_t input = HeadLayout::input_from(block);
                const std::size_t place = (item * layout.layers + layer) * layer_blocks + block;
                sum_slopes[place] = head[layout.direct() + first_input + input] * slope +
                                    square_slopes[input] * rectified(Block::of(sums[place])) * 2;
            }
        }
    }
};

/// Gives the slopes of a row that the network selected, from those of the sum.
struct NetworkSlopes {
    static constexpr std::size_t blocks_on_cpu = layer_blocks;

    std::size_t blocks;
    const FeatureTables* features;
    std::span<const Block> sum_slopes;

    OUTFLANK_ANY_DEVICE Block operator()(std::size_t sample, std::size_t view, std::size_t block) const {
        return sum_slopes[sample * blocks + source_block(block, features->turns_back[view])];
    }
};

}  // namespace outflank::trainer
