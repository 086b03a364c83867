#include "engine/coach/explanation.hpp"

#include <algorithm>
#include <functional>

#include "engine/board/symmetry.hpp"
#include "engine/coach/line.hpp"

namespace outflank::coach {
namespace {

using Reasons = std::vector<Reason>;

/// A person cannot follow a longer line in their head.
constexpr std::size_t longest_quoted_line = 7;

/// With fewer empty squares, counting discs matters more than mobility or the shape of a corner.
constexpr int least_midgame_empties = 13;

/// Regions matter from so many empty squares, and only while they are small.
constexpr int most_empties_for_regions = 20;
constexpr int largest_region = 5;

// Smaller differences than these are not worth a remark.
constexpr int notable_stable_discs = 3;
constexpr int notable_moves = 2;
constexpr int notable_frontier_discs = 2;

bool is_midgame(Board board) {
    return board.empty_count() >= least_midgame_empties;
}

int replies_to(Board board, Square move) {
    return count(board.after(move).moves());
}

int frontier_after(Board board, Square move) {
    const Board next = board.after(move);
    return count(next.opponent & with_neighbours(next.empties()));
}

/// The region of an empty square. It is 0 unless the region is small and the board has another.
Bitboard small_region(Board board, Square square) {
    if (board.empty_count() > most_empties_for_regions) return 0;
    Bitboard region = 0;
    for (Bitboard grown = bit(square); grown != region; grown = with_neighbours(region) & board.empties())
        region = grown;
    return count(region) <= largest_region && region != board.empties() ? region : 0;
}

bool are_all_alike(Board board, Square move) {
    for (const Square each : Squares(board.moves())) {
        if (canonical(board.after(each)) != canonical(board.after(move))) return false;
    }
    return true;
}

/// If `move` is among the lowest by `measure`, this returns the highest move, to compare it with.
std::optional<Square> contrast(Board board, Square move, int (*measure)(Board, Square), int notable) {
    Square highest = move;
    int lowest = measure(board, move);
    for (const Square each : Squares(board.moves())) {
        if (measure(board, each) > measure(board, highest)) highest = each;
        lowest = std::min(lowest, measure(board, each));
    }
    const int below_highest = measure(board, highest) - measure(board, move);
    const int above_lowest = measure(board, move) - lowest;
    if (below_highest < notable || 2 * above_lowest > below_highest) return std::nullopt;
    return highest;
}

OpponentMobility compare_mobility(Board board, Square move, Square other) {
    return {.moves = replies_to(board, move), .other = other, .moves_after_other = replies_to(board, other)};
}

Frontier compare_frontier(Board board, Square move, Square other) {
    return {.discs = frontier_after(board, move),
            .other = other,
            .discs_after_other = frontier_after(board, other)};
}

void add_corner_gains(const Line& line, Reasons& reasons) {
    const Board board = line.start().board;
    if (contains(corner_squares, line.move())) {
        reasons.emplace_back(TakesCorner{});
        return;
    }
    const std::optional<CornerInLine> first = line.first_corner(longest_quoted_line);
    // A corner that the mover can have now is no gain of this move, and one that is soon lost is not saved.
    if (first && first->taker == line.start().mover && !contains(board.moves(), first->line.back()))
        reasons.emplace_back(*first);
    if (first && first->taker != line.start().mover) return;
    if (const Bitboard guarded = board.swapped().moves() & ~line.after(1).moves() & corner_squares)
        reasons.emplace_back(GuardsCorner{first_square(guarded)});
}

Reasons gains_of(const Line& line) {
    const auto [board, mover] = line.start();
    const Move move = line.move();
    if (count(board.moves()) <= 1) return {OnlyMove{}};
    if (are_all_alike(board, move)) return {AllAlike{}};
    if (const auto end = line.wipe_out(longest_quoted_line); end && end->winner == mover) return {*end};

    Reasons reasons;
    add_corner_gains(line, reasons);
    if (line.after(1).must_pass()) reasons.emplace_back(ForcesPass{});
    if (const Bitboard discs = line.stable_discs_won(0); count(discs) >= notable_stable_discs)
        reasons.emplace_back(WinsStableDiscs{discs});
    if (const Bitboard region = small_region(board, move);
        region != 0 && line.last_to_play_in(region) == mover)
        reasons.emplace_back(LastInRegion{.side = mover, .region = region});
    return reasons;
}

/// Adds how the move does better than other legal moves, by mobility and by frontier.
void add_comparisons(const Line& line, Reasons& reasons) {
    const Board board = line.start().board;
    const Move move = line.move();
    if (!is_midgame(board) || move == Move::pass || line.after(1).moves() == 0) return;
    if (const std::optional<Square> other = contrast(board, move, replies_to, notable_moves))
        reasons.emplace_back(compare_mobility(board, move, *other));
    if (const std::optional<Square> other = contrast(board, move, frontier_after, notable_frontier_discs))
        reasons.emplace_back(compare_frontier(board, move, *other));
}

void add_corner_losses(const Line& line, const Line& best, Reasons& reasons) {
    const auto [board, mover] = line.start();
    const Bitboard offered = line.after(1).moves() & ~best.after(1).moves() & corner_squares;
    const std::optional<CornerInLine> first = line.first_corner(longest_quoted_line);
    const Bitboard lost = first && first->taker != mover ? bit(first->line.back()) : 0;
    const Bitboard touched = with_neighbours(bit(line.move())) & line.after(1).empties() & corner_squares;
    if (offered != 0) {
        reasons.emplace_back(OffersCorner{first_square((offered & lost) != 0 ? lost : offered)});
    } else if (lost != 0 && best.last_to_play_in(lost) != other(mover)) {
        reasons.emplace_back(*first);
    } else if (touched != 0 && is_midgame(board) && !contains(with_neighbours(corner_squares), best.move())) {
        reasons.emplace_back(NextToCorner{first_square(touched)});
    }
}

/// Adds what the opponent's best reply achieves, if the reply to the best move achieves clearly less.
void add_reply_losses(const Line& line, const Line& best, Reasons& reasons) {
    constexpr int few_moves = 5;
    const std::optional<Square> reply = line.reply();
    if (!reply || !best.reply()) return;
    const Bitboard discs = line.stable_discs_won(1);
    if (count(discs) >= count(best.stable_discs_won(1)) + notable_stable_discs)
        reasons.emplace_back(YieldsStableDiscs{.reply = *reply, .discs = discs});
    const int moves = count(line.after(2).moves());
    const int fewer = count(best.after(2).moves()) - moves;
    const bool is_notable =
        moves == 0 ? fewer > 0 && !line.after(2).is_over() : moves <= few_moves && fewer >= notable_moves;
    if (is_notable) reasons.emplace_back(OwnMobility{.reply = *reply, .moves = moves});
}

/// What `line` gives away and `best` does not.
Reasons losses_of(const Line& line, const Line& best) {
    const auto [board, mover] = line.start();
    if (const auto end = line.wipe_out(longest_quoted_line); end && end->winner != mover) return {*end};

    Reasons reasons;
    add_corner_losses(line, best, reasons);
    add_reply_losses(line, best, reasons);
    for (const Square move : {line.move(), best.move()}) {
        const Bitboard region = small_region(board, move);
        if (region != 0 && line.last_to_play_in(region) == other(mover) &&
            best.last_to_play_in(region) == mover) {
            reasons.emplace_back(LastInRegion{.side = other(mover), .region = region});
            break;
        }
    }
    if (!is_midgame(board)) return reasons;
    const OpponentMobility mobility = compare_mobility(board, line.move(), best.move());
    if (mobility.moves >= mobility.moves_after_other + notable_moves) reasons.emplace_back(mobility);
    const Frontier frontier = compare_frontier(board, line.move(), best.move());
    if (frontier.discs >= frontier.discs_after_other + notable_frontier_discs) reasons.emplace_back(frontier);
    return reasons;
}

}  // namespace

Explanation explain(const Position& position, const RatedMove& played, const RatedMove& best) {
    Explanation explanation{.position = position, .played = played, .best = best};
    const Line line(position, played);
    if (explanation.is_mistake()) {
        const Line best_line(position, best);
        explanation.reasons = losses_of(line, best_line);
        explanation.reasons_for_best = gains_of(best_line);
    } else {
        explanation.reasons = gains_of(line);
        add_comparisons(line, explanation.reasons);
    }
    return explanation;
}

bool is_blunder(const Explanation& explanation) {
    constexpr double least_blunder = 12;
    constexpr double decisive_lead = 30;
    return explanation.loss() >= least_blunder && explanation.played.score < decisive_lead &&
           explanation.best.score > -decisive_lead;
}

std::vector<PlyReview> worst_moves(const GameReview& review, std::optional<Colour> side, std::size_t most) {
    std::vector<PlyReview> mistakes = review.plies;
    std::erase_if(mistakes, [&](const PlyReview& ply) {
        return ply.loss() < least_mistake || (side && ply.position.mover != *side);
    });
    std::ranges::stable_sort(mistakes, std::greater{}, &PlyReview::loss);
    while (mistakes.size() > most) mistakes.pop_back();
    return mistakes;
}

}  // namespace outflank::coach
