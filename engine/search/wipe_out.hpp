#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/search/thread_pool.hpp"

OUTFLANK_BEGIN_KERNELS

/// Proves that a move at the root leads by force to a *wipe-out*, in which one side loses every disc. The
/// evaluation, the policy and ProbCut know nothing of that danger, so a selective search can prune the very
/// line that has it.
///
/// A proof is a yes-or-no search, which is cheap because the defender needs only one escape. Plies are
/// counted from the root, and a pass costs none. What has been proven is kept.
class WipeOutProver {
public:
    /// A search that is at least this deep looks this far for a wipe-out, whatever its other limits are.
    static constexpr int sure_plies = 6;

    /// There is one question about all the wins, and one about each move's loss.
    struct Budget {
        int always;           ///< Every question is searched for this many plies.
        int at_most;          ///< It is searched further, up to here, while it has nodes left.
        std::uint64_t nodes;  ///< What one question may use, over all the calls that ask it.
    };

    WipeOutProver(Board root, Worker& worker) : root_(root), worker_(worker) {}

    /// Stops at the first distance at which one of `moves` wins, unless `wants_all`.
    void look_for_wins(Bitboard moves, Budget budget, bool wants_all);

    /// Returns whether the move is known to lose every disc.
    bool look_for_loss(Square move, Budget budget);

    /// The score of a proven move is 64 discs plus a bonus that is larger for a shorter line, and is negative
    /// for a loss. So the quickest win ranks first, and the quickest loss last.
    [[nodiscard]] std::optional<Score> proven_score(Square move) const {
        const Score score = scores_[index(move)];
        return score == Score{0} ? std::nullopt : std::optional(score);
    }

    /// The best play after a proven move, passes included. A stop may cut it short.
    [[nodiscard]] std::vector<Move> line_after(Square move);

private:
    /// How far one question has been searched without finding a wipe-out, and what that cost.
    struct Progress {
        int plies = 0;
        std::uint64_t nodes = 0;
        std::uint64_t last_nodes = 0;
    };

    /// Calls `search(plies)` for ever more plies within the budget, until it returns true.
    void deepen(Progress& progress, Budget budget, auto search);

    // Whether the attacker takes the defender's last disc within so many plies. The names say who is to move.
    bool attacker_wins(Board board, int plies);
    bool defender_loses(Board board, int plies);

    /// The fewest plies, up to `most`, in which the attacker wins. It is `most` + 1 if there is no such win.
    int distance(Board board, bool attacker_is_to_move, int most);

    Board root_;
    Worker& worker_;
    std::uint64_t node_limit_ = UINT64_MAX;
    bool is_cut_short_ = false;
    Progress wins_{};
    std::array<Progress, square_count> losses_{};
    std::array<Score, square_count> scores_{};
};

OUTFLANK_END_KERNELS
