#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "tools/train/kernels/rows.hpp"

/// Gradients, and Adam's steps. Every sum has a fixed order, so the result does not depend on the number of
/// threads.
namespace outflank::trainer {

struct AdamStep {
    std::uint32_t number;  ///< From 1.
    float rate;
    float inertia;  ///< For how many steps a gradient is delayed on average. A momentum of 0.9 is 9.
    float floor;    ///< It is added to the mean square, which keeps the steps of a rare row small.
    float decay;    ///< The share of a weight that it loses in a step, at a rate of 1.

    /// A mean square covers about this many steps.
    static constexpr float memory = 250;

    /// The mean square after this step, from the one after step `last`.
    [[nodiscard]] constexpr float mean_square(float old, std::uint32_t last, float square) const {
        const float history = std::min(static_cast<float>(last), +memory);
        return (history * old + square) / (history + static_cast<float>(number - last));
    }
};

/// A batch's selections in the order of their rows, each with the number of its sample. The entries of one
/// row are a *run*. A common row's run is long, so it is added up in chunks.
struct SortedSelections {
    static constexpr std::size_t chunk_size = 128;

    std::span<Selection> selections;
    std::span<std::uint32_t> samples;

    [[nodiscard]] constexpr bool starts_run(std::size_t entry) const {
        return entry == 0 || selections[entry].row() != selections[entry - 1].row();
    }

    /// Adds up the slopes from `entry` to the end of its run or of its chunk, whichever comes first.
    template <std::size_t Count, class Slopes>
    [[nodiscard]] OUTFLANK_ANY_DEVICE std::array<Block, Count> sum_from(std::size_t entry,
                                                                        const Slopes& slopes,
                                                                        std::size_t part) const {
        const std::size_t row = selections[entry].row();
        const std::size_t end = std::min((entry / chunk_size + 1) * chunk_size, selections.size());
        std::array<Block, Count> sum{};
        for (; entry < end && selections[entry].row() == row; ++entry) {
#pragma GCC unroll 8
            for (std::size_t i = 0; i < Count; ++i)
                sum[i] += slopes(samples[entry], selections[entry].view(), part * Count + i);
        }
        return sum;
    }
};

/// Adds up the part of a chunk that continues a run from the chunk before it. An item is a chunk.
template <class Slopes>
struct SumChunks {
    static constexpr std::size_t blocks_on_cpu = Slopes::blocks_on_cpu;

    std::size_t blocks;
    Slopes slopes;
    SortedSelections sorted;
    std::span<Block> chunk_sums;

    template <std::size_t Count>
    OUTFLANK_ANY_DEVICE void run(std::size_t item, std::size_t part) const {
        const std::size_t entry = item * SortedSelections::chunk_size;
        if (sorted.starts_run(entry)) return;
        const std::array<Block, Count> sum = sorted.sum_from<Count>(entry, slopes, part);
        for (std::size_t i = 0; i < Count; ++i) chunk_sums[item * blocks + part * Count + i] = sum[i];
    }
};

/// What Adam remembers of one block of a row.
struct BlockHistory {
    float mean_square;
    std::uint32_t last_step;
};

/// The largest value of a row that the engine can hold.
constexpr float row_limit = static_cast<float>(INT8_MAX) / NetworkRow::one;

/// Steps the rows that a batch selected, and no others. A row that has been left alone for a while catches up
/// on its momentum. An item is an entry, and the first entry of a run does the work.
template <class Slopes>
struct StepRows {
    static constexpr std::size_t blocks_on_cpu = Slopes::blocks_on_cpu;

    std::size_t blocks;
    Slopes slopes;
    SortedSelections sorted;
    std::span<const Block> chunk_sums;
    AdamStep step;
    std::span<Block> pending;  ///< The momentum: gradients that have not been applied yet.
    std::span<BlockHistory> histories;
    std::span<Block> values;
    std::span<ByteBlock> rounded;

    template <std::size_t Count>
    OUTFLANK_ANY_DEVICE void run(std::size_t item, std::size_t part) const {
        constexpr std::size_t look_ahead = 24;
        if (const std::size_t soon = item + look_ahead;
            soon < sorted.selections.size() && sorted.starts_run(soon)) {
            const std::size_t first = sorted.selections[soon].row() * blocks + part * Count;
            prefetch(&pending[first], Count);
            prefetch(&histories[first], Count);
            prefetch(&values[first], Count);
            prefetch(&rounded[first], Count);
        }
        if (!sorted.starts_run(item)) return;

        const std::size_t row = sorted.selections[item].row();
        std::array<Block, Count> gradient = sorted.sum_from<Count>(item, slopes, part);
        constexpr std::size_t chunk_size = SortedSelections::chunk_size;
        for (std::size_t chunk = item / chunk_size + 1; chunk * chunk_size < sorted.selections.size() &&
                                                        sorted.selections[chunk * chunk_size].row() == row;
             ++chunk) {
            for (std::size_t i = 0; i < Count; ++i)
                gradient[i] += chunk_sums[chunk * blocks + part * Count + i];
        }
#pragma GCC unroll 8
        for (std::size_t i = 0; i < Count; ++i) descend(row * blocks + part * Count + i, gradient[i]);
    }

private:
    OUTFLANK_ANY_DEVICE void descend(std::size_t block, const Block& gradient) const {
        BlockHistory& history = histories[block];
        const auto gap = static_cast<float>(step.number - history.last_step);
        history = {step.mean_square(history.mean_square, history.last_step,
                                    (gradient * gradient).sum() / block_size),
                   step.number};
        const Block all = pending[block] + gradient;
        const Block due = all * (gap / (gap + step.inertia));
        pending[block] = all - due;
        const float kept = 1 - step.rate * step.decay * std::min(gap, step.inertia + 1);
        values[block] =
            (values[block] * kept - due * (step.rate / std::sqrt(history.mean_square + step.floor)))
                .within(-row_limit, row_limit);
        values[block].round_into(rounded[block]);
    }
};

/// A batch is cut into *slices*. The samples of a slice belong to one stage.
constexpr std::size_t slice_size = 32;

/// For one sample, the gradient of a block of a head is a block of its trace, times a number of its trace.
struct GradientTerm {
    static constexpr std::size_t no_factor = SIZE_MAX;

    std::size_t block;
    std::size_t factor = no_factor;
};

/// An item is one block of a head, for one slice.
struct SumSlices {
    std::span<const GradientTerm> terms;  ///< By block of a head.
    std::size_t trace_size;
    std::span<const Block> traces;
    std::span<Block> slice_sums;

    OUTFLANK_ANY_DEVICE void operator()(std::size_t item) const {
        const GradientTerm term = terms[item % terms.size()];
        const std::size_t first = item / terms.size() * slice_size;
        Block sum{};
        for (std::size_t sample = first; sample < first + slice_size; ++sample) {
            const std::span<const Block> trace = record_of(traces, sample, trace_size);
            sum += trace[term.block] *
                   (term.factor == GradientTerm::no_factor ? 1 : number_at(trace, term.factor));
        }
        slice_sums[item] = sum;
    }
};

/// The largest weight of a head that the engine can hold.
constexpr float head_limit = static_cast<float>(INT16_MAX) / NetworkHead::weight_one;

/// An item is one block of the head of one stage.
struct StepHeads {
    std::size_t head_size;
    std::array<std::size_t, stage_count + 1> first_slices;  ///< By stage.
    std::span<const Block> slice_sums;
    AdamStep step;
    bool is_rounded;
    std::span<Block> pending;
    std::span<Block> mean_squares;
    std::span<Block> values;
    std::span<Block> rounded;

    OUTFLANK_ANY_DEVICE void operator()(std::size_t item) const {
        const std::size_t stage = item / head_size;
        Block gradient{};
        for (std::size_t slice = first_slices[stage]; slice < first_slices[stage + 1]; ++slice)
            gradient += slice_sums[slice * head_size + item % head_size];
        // This keeps the averages of an idle unit out of the subnormal range, where arithmetic is slow.
        gradient += Block::all(1e-15F);

        const Block all = pending[item] + gradient;
        const Block due = all * (1 / (1 + step.inertia));
        pending[item] = all - due;
        Block moved = values[item];
        for (std::size_t i = 0; i < block_size; ++i) {
            float& mean_square = mean_squares[item][i];
            mean_square = step.mean_square(mean_square, step.number - 1, gradient[i] * gradient[i]);
            moved[i] -= step.rate * due[i] / std::sqrt(mean_square + step.floor);
        }
        values[item] = moved.within(-head_limit, head_limit);
        rounded[item] = is_rounded ? values[item].rounded(NetworkHead::weight_one) : values[item];
    }
};

}  // namespace outflank::trainer
