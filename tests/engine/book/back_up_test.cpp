#include <set>

#include "engine/board/random_square.hpp"
#include "engine/book/draft.hpp"
#include "engine/book/predecessors.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

/// The book's keys of the positions on some random lines from `root`.
std::vector<Board> random_tree(Board root, Random& random) {
    std::set<Board> keys;
    for (int line = 0; line < 20; ++line) {
        Board board = root;
        for (int ply = 0; ply < 7; ++ply) {
            keys.insert(BookKey(board).board);
            board = board.after(board.moves() == 0 ? Move::pass : random_square(board.moves(), random));
        }
    }
    return {keys.begin(), keys.end()};
}

/// An entry of any kind. There are few different scores, so that they often tie.
BookEntry random_entry(Board board, Random& random) {
    const auto discs = [&] { return static_cast<int>(random.below(7)) - 3; };
    BookEntry entry{.board = board, .depth = static_cast<std::uint8_t>(random.below(12))};
    if (entry.depth == 0 || random.below(12) == 0) entry.mark = static_cast<Mark>(random.below(7));
    if (entry.is_blank()) entry.games = 1;
    if (entry.depth == 0) return entry;
    if (entry.board.moves() != 0) entry.spare_move = random_square(entry.board.moves(), random);
    entry.spare_score = static_cast<std::int16_t>(to_score(Discs{discs()}).value);
    entry.is_proven = static_cast<std::uint8_t>(random.below(2));
    if (random.below(3) == 0) entry.origin = static_cast<Origin>(random.below(4));
    if (entry.origin != Origin::own) entry.given_discs = static_cast<std::int8_t>(discs());
    return entry;
}

std::vector<BookEntry> random_entries(std::size_t count, std::vector<Board> boards, Random& random) {
    random.shuffle(boards);
    std::vector<BookEntry> entries;
    entries.reserve(count);
    for (std::size_t i = 0; i < count; ++i)
        entries.push_back(random_entry(boards[i % boards.size()], random));
    return entries;
}

TEST_CASE("the predecessors of a board are exactly the boards that have a move to it") {
    Random random(1);
    for (int empties = 60; empties > 0; --empties) {
        const Board before = random_board(random, empties);
        for (const Square move : Squares(before.moves())) {
            const Board board = before.after(move);
            const std::vector<Board> found = predecessors(board);
            CHECK(std::ranges::count(found, before) == 1);
            CHECK(std::ranges::all_of(found, [&](Board each) {
                const Square played = first_square(each.empties() ^ board.empties());
                return contains(each.moves(), played) && each.after(played) == board;
            }));
        }
    }
}

TEST_CASE("backing up only the ancestors of a change gives the same book as backing up all of it") {
    Random random(1);
    int edits_with_changed_grandparents = 0;
    // The start has symmetries and transpositions. The end has passes and finished games.
    for (const int empties : {60, 60, 60, 59, 58, 40, 8, 7, 7, 6, 6, 5, 5, 5, 4, 4, 4}) {
        const std::vector<Board> tree = random_tree(random_board(random, empties), random);
        const BookFile base = amended({}, random_entries(tree.size() * 4 / 5, tree, random)).own;
        Book book = amended({.base = base}, random_entries(random.below(tree.size()), tree, random));
        for (int edit = 0; edit < 150; ++edit) {
            const std::vector<BookEntry> changes = random_entries(edit % 4 == 0 ? 3 : 1, tree, random);
            const Book partial = amended(book, changes, BackUp::ancestors);
            REQUIRE((partial.own.encode() == amended(book, changes, BackUp::whole_book).own.encode()));
            const auto is_changed_grandparent = [&](Board board) {
                return board.empty_count() > changes[0].board.empty_count() + 1 &&
                       partial.find(board) != book.find(board);
            };
            if (changes.size() == 1 && std::ranges::any_of(tree, is_changed_grandparent))
                ++edits_with_changed_grandparents;
            book = partial;
        }
    }
    CHECK(edits_with_changed_grandparents > 50);
}

}  // namespace
}  // namespace outflank::test
