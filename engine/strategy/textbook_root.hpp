#pragma once

#include <algorithm>
#include <vector>

#include "engine/strategy/textbook.hpp"

namespace outflank {

/// The moves of `legal` in `order`, or the pass if there are none.
inline std::vector<Move> ordered_moves(Bitboard legal, MoveGroups order) {
    if (legal == 0) return {Move::pass};
    std::vector<Move> moves;
    moves.reserve(static_cast<std::size_t>(count(legal)));
    for (const Bitboard group : order) {
        for (const Square move : Squares(legal & group)) moves.push_back(move);
    }
    return moves;
}

/// Answers a request with a textbook search. Of equal moves, the first in `candidates` wins.
template <class Rules>
struct TextbookRoot {
    MoveGroups order;
    bool prunes;

    [[nodiscard]] SearchResult choose(const SearchRequest& request, const std::vector<Move>& candidates,
                                      int depth) const {
        NodeCounter counter(request);
        SearchResult result;
        // A search that may be cut short deepens step by step, to have something to fall back on.
        for (int next = request.limits.is_open_ended() ? 1 : depth; next <= depth; ++next) {
            auto rated = rate(request.board, candidates, next, request.move_count, counter);
            if (counter.is_stopped()) break;
            result.moves = std::move(rated);
            const auto& clock = request.limits.clock;
            if (clock && !has_time_for_iteration(*clock, counter.elapsed())) break;
            if (next > 2 * request.board.empty_count()) break;
        }
        result.nodes = counter.nodes();
        if (result.moves.empty()) {
            constexpr int instant_depth = 3;
            NodeCounter unlimited;
            const int fallback = request.limits.is_open_ended() ? 1 : std::min(depth, instant_depth);
            result.moves = rate(request.board, candidates, fallback, request.move_count, unlimited);
        }
        if (request.purpose == Purpose::analyse) {
            for (RatedMove& rated : result.moves)
                rated.pv = principal_variation(request.board, rated, counter);
        }
        return result;
    }

private:
    using Search = TextbookSearch<Rules>;

    static int depth_after(Move move, int depth) {
        return depth - (move == Move::pass ? Rules::pass_cost : 1);
    }

    std::vector<RatedMove> rate(Board board, const std::vector<Move>& candidates, int depth, int wanted,
                                NodeCounter& counter) const {
        Search search(order, counter);
        std::vector<RatedMove> best;
        for (const Move move : candidates) {
            // Only a move that will be among the best `wanted` needs its true value.
            const int alpha =
                std::ssize(best) < wanted ? -Search::infinity : static_cast<int>(best.back().score);
            const Board next = board.after(move);
            const int value =
                prunes ? -search.alpha_beta(next, depth_after(move, depth), -Search::infinity, -alpha)
                       : -search.minimax(next, depth_after(move, depth));
            if (value <= alpha) continue;
            const auto place =
                std::ranges::find_if(best, [&](const RatedMove& rated) { return rated.score < value; });
            best.insert(place, {.move = move, .score = static_cast<double>(value), .depth = depth});
            if (std::ssize(best) > wanted) best.pop_back();
        }
        return best;
    }

    /// Finds the best line again by ever shallower searches, so that the textbook search need not record it.
    std::vector<Move> principal_variation(Board board, const RatedMove& rated, NodeCounter& counter) const {
        std::vector<Move> line;
        board = board.after(rated.move);
        for (int depth = depth_after(rated.move, rated.depth); depth > 0 && !board.is_over();) {
            const auto best =
                TextbookRoot{order, true}.rate(board, ordered_moves(board.moves(), order), depth, 1, counter);
            if (counter.is_stopped()) break;
            line.push_back(best.front().move);
            board = board.after(line.back());
            depth = depth_after(line.back(), depth);
        }
        return line;
    }
};

}  // namespace outflank
