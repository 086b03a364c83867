#include "engine/query/query.hpp"

#include "engine/search/timing.hpp"

namespace outflank {

Query move_query(const Position& position, const Player& player, const std::optional<Clock>& clock) {
    Query query{.position = position, .player = player, .purpose = Purpose::play};
    if (clock && !position.board.is_over())
        query.limits.clock = share_of(*clock, position.board.empty_count());
    return query;
}

std::vector<Move> legal_moves(Board board) {
    if (board.must_pass()) return {Move::pass};
    std::vector<Move> moves;
    for (const Square move : Squares(board.moves())) moves.push_back(move);
    return moves;
}

}  // namespace outflank
