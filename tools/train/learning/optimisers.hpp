#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "tools/train/learning/lesson.hpp"

/// Adam's state, for the two kinds of weight that both the network and the policy have.
namespace outflank::trainer {

class RowOptimiser {
public:
    RowOptimiser(Device& device, const Features& features, RowParameters& rows, const Batch& batch)
        : device_(device),
          features_(features),
          rows_(rows),
          selections_(device, batch.size() * features.size()),
          samples_(device, selections_.size()),
          chunk_sums_(device, chunks() * (rows.values.size() / features.row_count())),
          pending_(device, rows.values.size()),
          histories_(device, rows.values.size()) {}

    /// `slopes` is a `NetworkSlopes` or a `PolicySlopes`, for the batch that made `selections`.
    template <class Slopes>
    void step(std::span<const Selection> selections, const Slopes& slopes, AdamStep step) {
        const SortedSelections sorted{selections_.items(), samples_.items()};
        device_.sort(selections, features_.groups(), sorted);
        device_.run(chunks(), SumChunks<Slopes>{slopes.blocks, slopes, sorted, chunk_sums_.items()});
        device_.run(selections.size(), StepRows<Slopes>{slopes.blocks, slopes, sorted, chunk_sums_.items(),
                                                        step, pending_.items(), histories_.items(),
                                                        rows_.values.items(), rows_.rounded.items()});
    }

private:
    [[nodiscard]] std::size_t chunks() const {
        return (selections_.size() - 1) / SortedSelections::chunk_size + 1;
    }

    Device& device_;
    const Features& features_;
    RowParameters& rows_;
    Buffer<Selection> selections_;
    Buffer<std::uint32_t> samples_;
    Buffer<Block> chunk_sums_;
    Buffer<Block> pending_;
    Buffer<BlockHistory> histories_;
};

class HeadOptimiser {
public:
    /// `terms` has an entry for each block of a head.
    HeadOptimiser(Device& device, const std::vector<GradientTerm>& terms, HeadParameters& heads,
                  const Batch& batch, bool is_rounded)
        : device_(device),
          heads_(heads),
          batch_size_(batch.size()),
          first_slices_(batch.first_slices()),
          is_rounded_(is_rounded),
          terms_(device, terms.size()),
          slice_sums_(device, first_slices_.back() * terms.size()),
          pending_(device, heads.values.size()),
          mean_squares_(device, heads.values.size()) {
        std::ranges::copy(terms, terms_.data());
    }

    void step(std::span<const Block> traces, AdamStep step) {
        device_.run(slice_sums_.size(),
                    SumSlices{terms_.items(), traces.size() / batch_size_, traces, slice_sums_.items()});
        device_.run(pending_.size(), StepHeads{terms_.size(), first_slices_, slice_sums_.items(), step,
                                               is_rounded_, pending_.items(), mean_squares_.items(),
                                               heads_.values.items(), heads_.rounded.items()});
    }

private:
    Device& device_;
    HeadParameters& heads_;
    std::size_t batch_size_;
    std::array<std::size_t, stage_count + 1> first_slices_;
    bool is_rounded_;
    Buffer<GradientTerm> terms_;
    Buffer<Block> slice_sums_;
    Buffer<Block> pending_;
    Buffer<Block> mean_squares_;
};

}  // namespace outflank::trainer
