#include "engine/book/growth.hpp"

#include <algorithm>
#include <set>

#include "engine/base/error.hpp"
#include "engine/search/timing.hpp"

namespace outflank {
namespace {

constexpr int least_serious_depth = 16;
constexpr int greatest_default_depth = 36;

/// Whether the values of a draft's positions can be relied on.
enum class Values : std::uint8_t { stale, backed_up };

RatedMove best_among(Search& search, Board board, Bitboard moves, int depth) {
    Limits limits{.depth = depth};
    // The book's last positions are solved, which is where its proven draws come from. A deep search would
    // otherwise solve earlier ones too, and take hours.
    if (depth >= least_serious_depth) limits.exact_empties = limits.wld_empties = fewest_book_empties;
    return search.run({.board = board, .limits = limits, .purpose = Purpose::play, .among = moves})
        .moves.front();
}

/// The best unlinked move, if a shallower search shows it to be a grade worse than a linked one. A deep
/// search of all the moves would drop it on less evidence.
std::optional<RatedMove> outclassed_spare(Search& search, Board board, const std::vector<Link>& links,
                                          int depth) {
    constexpr int plies_saved = 8;
    if (links.empty() || depth - plies_saved < least_serious_depth) return std::nullopt;
    const RatedMove spare = best_among(search, board, unlinked_moves(board, links), depth - plies_saved);
    const auto outclasses_it = [&](const Link& link) {
        return link.target.is_live() && in_discs(link.bounds().score()) > spare.score + discs_per_grade.value;
    };
    return std::ranges::any_of(links, outclasses_it) ? std::optional(spare) : std::nullopt;
}

/// An entry for `board` with its best move that is not linked.
BookEntry search_spare(const BookDraft& draft, Search& search, Board board, int depth, Values values) {
    // A search replaces the stored one only if it is at least as deep.
    const BookEntry known = draft.find(board).value_or(BookEntry{});
    const int at_least = std::max<int>(depth, known.depth);
    BookEntry entry{.board = board, .depth = static_cast<std::uint8_t>(at_least)};
    const std::vector<Link> links = draft.links(board);
    const Bitboard unlinked = unlinked_moves(board, links);
    if (unlinked == 0) return entry;
    // Another engine's level can be one that our search would take days to reach.
    const int searched =
        known.origin == Origin::own ? at_least : std::max(depth, std::min(at_least, book_depth_for({})));
    std::optional<RatedMove> spare;
    if (values == Values::backed_up) spare = outclassed_spare(search, board, links, searched);
    if (!spare) spare = best_among(search, board, unlinked, searched);
    entry.spare_move = spare->move;
    entry.spare_score = static_cast<std::int16_t>(nearest_score(spare->score).value);
    entry.is_proven = spare->kind == ScoreKind::exact ? 1 : 0;
    return entry;
}

std::vector<BookEntry> search_spares(const BookDraft& draft, BatchSearch& searches, int depth,
                                     const std::vector<Board>& boards, Values values,
                                     const std::function<void(double)>& on_progress = {}) {
    std::vector<BookEntry> entries(boards.size());
    searches.for_each(
        boards.size(),
        [&](std::size_t i, Search& search) {
            entries[i] = search_spare(draft, search, boards[i], depth, values);
        },
        on_progress);
    return entries;
}

/// Searches `boards` and adds the results. The draft's values must be up to date, and are so again
/// afterwards.
void take_in(BookDraft& draft, BatchSearch& searches, int depth, const std::vector<Board>& boards) {
    const std::vector<BookEntry> entries = search_spares(draft, searches, depth, boards, Values::backed_up);
    draft.add(entries);
    draft.back_up_ancestors(entries);
}

/// Whether the entry was never searched, or its spare move has been linked since.
bool needs_search(const BookDraft& draft, const BookEntry& entry) {
    return entry.depth == 0 || is_linked(entry.spare_move, draft.links(entry.board));
}

/// Finds a new spare move for each of `boards` that needs one, and returns the boards that it searched.
std::vector<Board> renew_spares(BookDraft& draft, BatchSearch& searches, int depth,
                                std::vector<Board> boards) {
    std::erase_if(boards, [&](Board board) {
        const BookEntry entry = draft.find(board).value();
        return !entry.is_live() || !needs_search(draft, entry);
    });
    take_in(draft, searches, depth, boards);
    return boards;
}

BookEntry marked_entry(const Position& position, Mark mark) {
    if (position.board.is_over()) throw Error("the game is over");
    check_early_enough(position.board);
    return {.board = BookKey(position.board).board, .mark = mark};
}

}  // namespace

int book_depth_for(const Limits& limits) {
    return std::clamp(expected_depth(limits), least_serious_depth, greatest_default_depth);
}

std::size_t searched_under(const BookDraft& draft, Board root) {
    if (root == start_board) return draft.searched_count();
    std::size_t searched = 0;
    std::vector<Board> waiting{BookKey(root).board};
    for (std::set<Board> seen; !waiting.empty();) {
        const Board board = waiting.back();
        waiting.pop_back();
        if (draft.find_own(board).value_or(BookEntry{}).depth > 0) ++searched;
        for (const Link& link : draft.links(board)) {
            if (link.target.is_live() && seen.insert(link.target.board).second)
                waiting.push_back(link.target.board);
        }
    }
    return searched;
}

void expand_book(BookDraft& draft, BatchSearch& searches, int depth, std::size_t positions,
                 const std::function<void(std::size_t)>& after_round, const GameStart& start) {
    const Board root = BookKey(start.board).board;
    draft.back_up();
    if (!draft.find(root)) take_in(draft, searches, depth, {root});
    std::vector<Board> searched = renew_spares(draft, searches, depth, draft.positions());
    for (std::size_t size = searched_under(draft, start.board); size < positions;) {
        const std::size_t round = std::min(positions - size, std::clamp<std::size_t>(size / 32, 4, 4096));
        const std::vector<Board> boards = likeliest_exits(draft, round, start);
        if (boards.empty()) return;
        take_in(draft, searches, depth, boards);
        // Since the last renewal, only moves to or from the positions just searched can have become links.
        searched.insert(searched.end(), boards.begin(), boards.end());
        searched = renew_spares(draft, searches, depth, draft.with_parents(searched));
        size = searched_under(draft, start.board);
        after_round(size);
    }
}

void deepen_book(BookDraft& draft, BatchSearch& searches, int depth,
                 const std::function<void(double)>& after_round) {
    draft.back_up();
    // The latest positions come first, so that each search finds deep values behind its links.
    std::vector<Board> shallow = draft.positions();
    std::erase_if(shallow, [&](Board board) {
        const bool is_own = draft.find_own(board).value_or(BookEntry{}).depth > 0;
        return !is_own || !fits_in_book(board) || draft.find(board).value().depth >= depth;
    });
    const std::size_t most_in_round = std::clamp<std::size_t>(draft.searched_count() / 32, 64, 4096);
    for (std::size_t done = 0; done < shallow.size();) {
        const int empties = shallow[done].empty_count();
        std::vector<Board> round;
        while (done < shallow.size() && shallow[done].empty_count() == empties &&
               round.size() < most_in_round)
            round.push_back(shallow[done++]);
        take_in(draft, searches, depth, round);
        after_round(static_cast<double>(done) / static_cast<double>(shallow.size()));
    }
}

std::vector<BookEntry> learn_game(BookDraft& draft, BatchSearch& searches, int depth, const Game& game,
                                  Lesson lesson, const std::function<void(double)>& on_progress) {
    std::vector<BookEntry> changes;
    std::set<Board> unsearched;
    // Backwards, so that each position finds the move that was played from it linked already.
    for (std::size_t plies = game.played().size() + 1; plies-- > 0;) {
        const Board board = game.position_before(plies).board;
        if (!fits_in_book(board) || board.moves() == 0) continue;
        const BookEntry known = draft.find(canonical(board)).value_or(BookEntry{});
        if (known.depth < depth || needs_search(draft, known)) unsearched.insert(canonical(board));
        // A position is only as deep as the shallowest of its moves.
        for (const Link& link : draft.links(board)) {
            if (fits_in_book(link.target.board) && link.target.depth > 0 && link.target.depth + 1 < depth)
                unsearched.insert(link.target.board);
        }
        changes.push_back({.board = canonical(board), .games = lesson == Lesson::deepening ? 0U : 1U});
        // A depth of 1 lets earlier positions link to this one before it has been searched.
        if (known.depth == 0) changes.back().depth = 1;
        draft.add({changes.back()});
    }
    // A sketch skips known positions, which would be searched again to their full depth.
    if (lesson == Lesson::sketch)
        std::erase_if(unsearched, [&](Board board) { return draft.find(board).value().depth > 1; });
    const std::vector<BookEntry> searched = search_spares(
        draft, searches, depth, {unsearched.begin(), unsearched.end()}, Values::stale, on_progress);
    draft.add(searched);
    changes.insert(changes.end(), searched.begin(), searched.end());
    return changes;
}

BookEntry graded_entry(const Position& position, int grade) {
    const Colour mover = position.board.must_pass() ? other(position.mover) : position.mover;
    const int steps_down = mover == Colour::black ? grade - 1 : 5 - grade;
    return marked_entry(position, static_cast<Mark>(static_cast<int>(Mark::good) + steps_down));
}

BookEntry removed_entry(const Position& position) {
    return marked_entry(position, Mark::removed);
}

}  // namespace outflank
