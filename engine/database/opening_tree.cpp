#include "engine/database/opening_tree.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/board/symmetry.hpp"
#include "engine/database/move_counter.hpp"

namespace outflank {
namespace {

constexpr std::size_t most_branches = 5000;

class TreeGrower {
public:
    TreeGrower(const MoveCounter& counter, OpeningTree& tree, int last_move_number)
        : counter_(&counter), tree_(&tree), last_move_number_(last_move_number) {}

    /// The moves that were played in `position`, with results for the tree's side.
    [[nodiscard]] std::vector<Continuation> moves_in(const Position& position) const {
        std::vector<Continuation> moves = counter_->at(position.board).moves;
        const bool is_others_turn = position.mover != tree_->side;
        if (!tree_->player.empty()) {
            // A board may also occur with the colours swapped, and the player is then on its other side.
            std::erase_if(moves,
                          [&](const Continuation& each) { return each.is_by_opponent != is_others_turn; });
        } else if (is_others_turn) {
            for (Continuation& each : moves) each.tally = each.tally.for_other_side();
        }
        return moves;
    }

    void grow(const Game& line, std::optional<std::size_t> parent) {
        if (line.move_number() > last_move_number_) return;
        for (const Continuation& next : moves_in(line.position())) {
            if (next.tally.games < tree_->fewest_games) return;
            const std::size_t index = tree_->branches.size();
            if (index == most_branches)
                throw Error("the tree has over {} branches; lower --moves, or raise --min-games",
                            most_branches);
            Game longer = line;
            longer.play({.move = next.move});
            tree_->branches.push_back({longer, next.tally, parent});
            const Position& reached = longer.position();
            const auto [first, is_new] = seen_.try_emplace({canonical(reached.board), reached.mover}, index);
            if (is_new) {
                grow(longer, index);
            } else {
                tree_->branches.back().transposition = first->second;
            }
        }
    }

private:
    const MoveCounter* counter_;
    OpeningTree* tree_;
    int last_move_number_;
    std::map<std::pair<Board, Colour>, std::size_t> seen_;
};

bool continues_branch(const OpeningTree& tree, std::size_t later, std::size_t earlier) {
    for (std::optional<std::size_t> at = later; at; at = tree.branches[*at].parent) {
        if (*at == earlier) return true;
    }
    return false;
}

}  // namespace

OpeningTree grow_tree(const MoveCounter& counter, const Game& root, std::optional<Colour> colour,
                      const TreeLimits& limits) {
    OpeningTree tree{.player = counter.player(), .side = colour.value_or(Colour::black)};
    TreeGrower grower(counter, tree, root.move_number() + limits.moves - 1);
    for (const Continuation& each : grower.moves_in(root.position())) tree.tally += each.tally;
    const std::int64_t games = tree.tally.games;
    tree.fewest_games = limits.fewest_games.value_or(games < 10 ? 1 : std::max<std::int64_t>(2, games / 20));
    grower.grow(root, std::nullopt);
    return tree;
}

std::vector<std::size_t> weak_branches(const OpeningTree& tree) {
    constexpr int least_shortfall = 10;
    const auto shortfall = [&](std::size_t index) {
        return tree.tally.percent().value_or(0) - tree.branches[index].tally.percent().value_or(100);
    };
    std::vector<std::size_t> candidates;
    for (std::size_t index = 0; index < tree.branches.size(); ++index) {
        if (tree.branches[index].tally.decided() >= 2 && shortfall(index) >= least_shortfall)
            candidates.push_back(index);
    }
    std::ranges::sort(candidates, {}, [&](std::size_t index) {
        return std::pair(-shortfall(index) * tree.branches[index].tally.decided(), index);
    });
    std::vector<std::size_t> weak;
    for (const std::size_t index : candidates) {
        const auto overlaps = [&](std::size_t chosen) {
            return continues_branch(tree, std::max(index, chosen), std::min(index, chosen));
        };
        if (std::ranges::none_of(weak, overlaps)) weak.push_back(index);
    }
    return weak;
}

}  // namespace outflank
