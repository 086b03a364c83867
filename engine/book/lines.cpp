#include "engine/book/lines.hpp"

#include <algorithm>
#include <limits>

namespace outflank {
namespace {

Position past_any_pass(const Position& position) {
    return position.board.must_pass() ? position.after(Move::pass) : position;
}

}  // namespace

const std::vector<BookLines::Branch>& BookLines::all_branches(Board board) {
    const auto [place, is_new] = branches_.try_emplace(board);
    std::vector<Branch>& found = place->second;
    if (!is_new) return found;
    std::vector<RatedMove> moves = BookPage(book_, board).moves_and_spare();
    // Players write their games from f5, so that move stands for its mirror images.
    constexpr Square usual_first_move = square_at(5, 4);
    std::ranges::stable_sort(moves, std::greater{}, [&](const RatedMove& rated) {
        return std::pair(rated.score, board == start_board && rated.move == usual_first_move);
    });
    for (const RatedMove& rated : moves) {
        const auto is_mirror_image = [&](const Branch& earlier) {
            return canonical(board.after(earlier.move)) == canonical(board.after(rated.move));
        };
        if (std::ranges::any_of(found, is_mirror_image)) continue;
        found.push_back({.move = rated.move,
                         .loss = nearest_score(moves.front().score - rated.score),
                         .leaves_book = rated.kind != ScoreKind::book});
    }
    return found;
}

std::vector<BookLines::Branch> BookLines::branches(const Position& position, Score allowed) {
    if (position.board.is_over() || position.board.empty_count() <= choice_.fewest_empties) return {};
    std::vector<Branch> found = all_branches(position.board);
    std::erase_if(found, [&](const Branch& branch) { return branch.loss > allowed; });
    if (position.mover == choice_.keeps_to_best && !found.empty()) return {found.front()};
    return found;
}

bool BookLines::continue_line(const Game& game, Score allowed, const std::function<void(const Game&)>& use) {
    const std::vector<Branch> next = branches(past_any_pass(game.position()), allowed);
    for (const Branch& branch : next) {
        Game longer = game;
        longer.play({.move = branch.move});
        if (branch.leaves_book || !continue_line(longer, allowed - branch.loss, use)) use(longer);
    }
    return !next.empty();
}

std::uint64_t BookLines::count_from(const Position& position, Score allowed) {
    const Position turn = past_any_pass(position);
    const std::tuple key(turn.board, turn.mover, allowed);
    if (const auto known = counts_.find(key); known != counts_.end()) return known->second;
    std::uint64_t lines = 0;
    for (const Branch& branch : branches(turn, allowed)) {
        const std::uint64_t further =
            branch.leaves_book ? 0 : count_from(turn.after(branch.move), allowed - branch.loss);
        lines +=
            std::min(std::max<std::uint64_t>(further, 1), std::numeric_limits<std::uint64_t>::max() - lines);
    }
    return counts_[key] = lines;
}

bool BookLines::for_each(const Game& game, const std::function<void(const Game&)>& use) {
    return continue_line(game, nearest_score(choice_.most_loss), use);
}

std::uint64_t BookLines::count(const Position& position) {
    return count_from(position, nearest_score(choice_.most_loss));
}

}  // namespace outflank
