#include "engine/search/wipe_out.hpp"

#include <algorithm>
#include <cstdlib>

OUTFLANK_BEGIN_KERNELS
namespace {

/// The squares that share a row, a column or a diagonal with each square.
constexpr auto in_line_with = [] {
    std::array<Bitboard, square_count> table{};
    for (std::size_t square = 0; square < table.size(); ++square) {
        for (std::size_t line = 0; line < line_steps.size(); ++line)
            table[square] |= rays[square].up[line] | rays[square].down[line];
    }
    return table;
}();

/// The empty squares from which one move might flip all of `discs`. There are seldom any.
Bitboard squares_that_face(Bitboard discs, Bitboard empties) {
    const auto last = static_cast<std::size_t>(std::bit_width(discs) - 1);
    return empties & in_line_with[index(first_square(discs))] & in_line_with[last];
}

bool can_take_all(Board board) {
    for (const Square move : Squares(squares_that_face(board.opponent, board.empties()))) {
        if ((board.opponent & ~in_line_with[index(move)]) == 0 && board.flips(move) == board.opponent)
            return true;
    }
    return false;
}

constexpr Score score_of_a_win(int plies) {
    return to_score(best_result) + Score{square_count - plies};
}

int plies_of(Score proven) {
    return score_of_a_win(0).value - std::abs(proven.value);
}

}  // namespace

bool WipeOutProver::attacker_wins(Board board, int plies) {
    if (plies == 1) return can_take_all(board);
    const Bitboard moves = board.moves();
    if (moves == 0) return board.swapped().moves() != 0 && defender_loses(board.swapped(), plies);

    // A position of the last two plies costs a small part of an evaluation, and does not count as a node.
    if (plies > 2) ++worker_.nodes;
    if (plies > sure_plies && (worker_.nodes > node_limit_ || worker_.must_stop())) is_cut_short_ = true;
    for (const Square move : Squares(moves)) {
        if (is_cut_short_) break;
        if (defender_loses(board.after(move, board.flips(move)), plies - 1)) return true;
    }
    return false;
}

bool WipeOutProver::defender_loses(Board board, int plies) {
    if (board.player == 0) return true;
    if (plies == 0 || (board.player & corner_squares) != 0) return false;
    const Bitboard moves = board.moves();
    if (moves == 0) return board.swapped().moves() != 0 && attacker_wins(board.swapped(), plies);
    if (plies == 1 || (moves & corner_squares) != 0) return false;

    // The defender's move only adds to the discs that the last move would have to flip.
    if (plies == 2 && squares_that_face(board.player, board.empties()) == 0) return false;
    for (const Square move : Squares(moves)) {
        if (!attacker_wins(board.after(move, board.flips(move)), plies - 1)) return false;
    }
    return true;
}

int WipeOutProver::distance(Board board, bool attacker_is_to_move, int most) {
    int plies = attacker_is_to_move ? 1 : 0;
    while (plies <= most &&
           !(attacker_is_to_move ? attacker_wins(board, plies) : defender_loses(board, plies)))
        ++plies;
    return plies;
}

void WipeOutProver::deepen(Progress& progress, Budget budget, auto search) {
    // Two more plies usually cost more than this many times as much, and part of a search is worth nothing.
    constexpr std::uint64_t growth = 5;
    for (bool is_found = false; !is_found && progress.plies < std::max(budget.always, budget.at_most);) {
        const bool is_owed = progress.plies < budget.always;
        if (!is_owed && progress.nodes + growth * progress.last_nodes >= budget.nodes) return;
        const int plies = is_owed ? budget.always : std::min(progress.plies + 2, budget.at_most);
        const std::uint64_t before = worker_.nodes;
        node_limit_ = is_owed ? UINT64_MAX : before + budget.nodes - progress.nodes;
        is_cut_short_ = false;
        is_found = search(plies);
        progress.last_nodes = worker_.nodes - before;
        progress.nodes += progress.last_nodes;
        if (is_cut_short_) return;
        progress.plies = plies;
    }
}

void WipeOutProver::look_for_wins(Bitboard moves, Budget budget, bool wants_all) {
    deepen(wins_, budget, [&](int plies) {
        bool has_a_win = false;
        for (const Square move : Squares(moves)) {
            const Board child = root_.after(move);
            if (proven_score(move) || !defender_loses(child, plies - 1)) continue;
            scores_[index(move)] = score_of_a_win(1 + distance(child, false, plies - 2));
            has_a_win = true;
        }
        return has_a_win && !wants_all;
    });
}

bool WipeOutProver::look_for_loss(Square move, Budget budget) {
    Score& score = scores_[index(move)];
    const Board child = root_.after(move);
    if (score != Score{0} || (child.opponent & corner_squares) != 0) return score < Score{0};
    deepen(losses_[index(move)], budget, [&](int plies) {
        if (plies > 1 && attacker_wins(child, plies - 1))
            score = -score_of_a_win(1 + distance(child, true, plies - 2));
        return score != Score{0};
    });
    return score != Score{0};
}

std::vector<Move> WipeOutProver::line_after(Square move) {
    node_limit_ = UINT64_MAX;
    is_cut_short_ = false;
    std::vector<Move> line;
    Board board = root_.after(move);
    bool attacks = scores_[index(move)] < Score{0};
    for (int plies = plies_of(scores_[index(move)]) - 1; !board.is_over(); attacks = !attacks) {
        // The attacker takes the shortest way, and the defender the longest.
        Move best = Move::pass;
        int best_plies = plies;
        for (const Square next : Squares(board.moves())) {
            const int left = distance(board.after(next), !attacks, plies - 1);
            if (best != Move::pass && (attacks ? left >= best_plies : left <= best_plies)) continue;
            best = next;
            best_plies = left;
        }
        if (is_cut_short_) break;
        line.push_back(best);
        board = board.after(best);
        plies = best_plies;
    }
    return line;
}

OUTFLANK_END_KERNELS
