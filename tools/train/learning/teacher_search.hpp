#pragma once

#include <span>

#include "tools/train/network/float_network.hpp"

namespace outflank::trainer {

/// Gives every move of many boards the network's score of the position after it.
class OnePlySearch {
public:
    OnePlySearch(Device& device, const FloatNetwork& network, std::size_t most_boards)
        : device_(device),
          pass_(device, network, usual_capacity(device)),
          ranges_(device, most_boards),
          branches_(device, most_boards * most_branches),
          children_(device, branches_.size()),
          scores_(device, branches_.size()),
          branch_count_(device, 1) {}

    /// The boards must lie in a buffer of the device. The tree is valid until the next call.
    Tree run(std::span<const Board> boards) {
        const Tree tree{ranges_.items(), branches_.items(), children_.items()};
        branch_count_[0] = 0;
        device_.run(boards.size(), Expand{boards, tree, branch_count_.data()});
        const std::size_t size = branch_count_[0];
        pass_.run(tree.children.first(size), scores_.items());
        device_.run(size, TakeChildScores{scores_.items(), tree.branches});
        return tree;
    }

private:
    Device& device_;
    ForwardPass pass_;
    Buffer<BranchRange> ranges_;
    Buffer<Branch> branches_;
    Buffer<Board> children_;
    Buffer<float> scores_;
    Buffer<std::uint32_t> branch_count_;
};

}  // namespace outflank::trainer
