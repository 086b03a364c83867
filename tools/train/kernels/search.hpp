#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

#include "tools/train/kernels/policy.hpp"

/// A teacher's search of one or two plies, for many boards at once. Values are in discs, for the mover.
namespace outflank::trainer {

/// No position of a game has more moves.
constexpr std::size_t most_branches = 33;

/// A move of a board that is being searched.
struct Branch {
    Square move;
    std::int8_t sign;  ///< As in `Successor`, or 0 if the move ends the game.
    float value;
};

/// Where a board's branches are in the list of all of them.
struct BranchRange {
    std::uint32_t first;
    std::uint32_t size;
};

struct Choice {
    Move move;
    float value;
};

/// The branches of many boards.
struct Tree {
    std::span<BranchRange> ranges;  ///< By board.
    std::span<Branch> branches;
    std::span<Board> children;  ///< By branch.

    [[nodiscard]] constexpr std::span<Branch> branches_of(std::size_t board) const {
        return branches.subspan(ranges[board].first, ranges[board].size);
    }

    /// The best of a board's branches but `left_out`, or null if there is none.
    [[nodiscard]] constexpr const Branch* best_of(std::size_t board, const Branch* left_out = nullptr) const {
        const Branch* best = nullptr;
        for (const Branch& branch : branches_of(board)) {
            if (&branch != left_out && (best == nullptr || branch.value > best->value)) best = &branch;
        }
        return best;
    }

    /// The two moves that a second ply looks at. The second is null unless it is close to the first.
    [[nodiscard]] constexpr std::array<const Branch*, 2> shortlist(std::size_t board) const {
        constexpr float widest_gap = 6;
        const Branch* best = best_of(board);
        const Branch* second = best_of(board, best);
        return {best, second != nullptr && second->value > best->value - widest_gap ? second : nullptr};
    }
};

/// An item is a board. One whose mover has no move gets no branches.
struct Expand {
    std::span<const Board> boards;
    Tree tree;
    std::uint32_t* branch_count;

    OUTFLANK_ANY_DEVICE void operator()(std::size_t item) const {
        const Board board = boards[item];
        const Bitboard moves = moves_of(board);
        const auto size = static_cast<std::uint32_t>(count(moves));
        std::uint32_t place = reserve(*branch_count, size);
        tree.ranges[item] = {place, size};
        for (const Square move : Squares(moves)) {
            const Successor next = Successor::of(board, move);
            tree.children[place] = next.board;
            tree.branches[place++] = {move, static_cast<std::int8_t>(next.moves != 0 ? next.sign : 0),
                                      static_cast<float>(next.sign * next.board.final_score().value)};
        }
    }
};

/// An item is a branch.
struct TakeChildScores {
    std::span<const float> scores;
    std::span<Branch> branches;

    OUTFLANK_ANY_DEVICE void operator()(std::size_t item) const {
        // As in the engine, an estimate stays short of a wipe-out.
        constexpr float most = square_count - 1;
        Branch& branch = branches[item];
        if (branch.sign != 0)
            branch.value = static_cast<float>(branch.sign) * std::clamp(scores[item], -most, +most);
    }
};

/// An item is a board.
struct ChooseAfterOnePly {
    Tree tree;
    std::span<Choice> choices;

    OUTFLANK_ANY_DEVICE void operator()(std::size_t item) const {
        if (const Branch* best = tree.best_of(item)) choices[item] = {best->move, best->value};
    }
};

/// Lists two boards for each item: the children of its shortlist, or a blank board.
struct ListDeeperBoards {
    Tree tree;
    std::span<Board> deeper;

    OUTFLANK_ANY_DEVICE void operator()(std::size_t item) const {
        std::size_t place = 2 * item;
        for (const Branch* branch : tree.shortlist(item)) {
            deeper[place++] = branch != nullptr
                                  ? tree.children[static_cast<std::size_t>(branch - tree.branches.data())]
                                  : Board{};
        }
    }
};

/// An item is a board.
struct ChooseAfterTwoPlies {
    Tree tree;
    Tree deeper;
    std::span<Choice> choices;

    OUTFLANK_ANY_DEVICE void operator()(std::size_t item) const {
        Choice best{Move::none, 0};
        std::size_t place = 2 * item;
        for (const Branch* branch : tree.shortlist(item)) {
            const Branch* reply = deeper.best_of(place++);
            if (branch == nullptr) continue;
            const float value =
                reply != nullptr ? static_cast<float>(branch->sign) * reply->value : branch->value;
            if (best.move == Move::none || value > best.value) best = {branch->move, value};
        }
        choices[item] = best;
    }
};

/// Makes the teacher's values of all the moves the policy's target. An item is a sample.
struct ShareByValue {
    std::span<const Board> boards;
    Tree tree;
    std::span<Target> targets;
    std::span<MoveShares> shares;

    OUTFLANK_ANY_DEVICE void operator()(std::size_t item) const {
        // A move that looks worse by this many discs is e times less likely to be the best.
        constexpr float temperature = 1.5F;
        targets[item].counts = targets[item].counts && offers_a_choice(boards[item]);
        if (!targets[item].counts) return;
        const std::span<const Branch> branches = tree.branches_of(item);
        const float best = tree.best_of(item)->value;
        float total = 0;
        for (std::size_t i = 0; i < branches.size(); ++i)
            total += shares[item][i] = std::exp(std::max((branches[i].value - best) / temperature, -20.0F));
        for (std::size_t i = 0; i < branches.size(); ++i) shares[item][i] /= total;
    }
};

}  // namespace outflank::trainer
