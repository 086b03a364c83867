#include <set>

#include "engine/book/balanced.hpp"
#include "engine/book/book_text.hpp"
#include "engine/book/growth.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/transcript.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

Book book_from(std::string_view text) {
    return amended({}, parse_book(text));
}

std::set<std::string> picks(const Book& book, std::string_view position, BookRandomness randomness) {
    const BookPage page(book, board_of(position));
    std::set<std::string> moves;
    for (std::size_t i = 0; i < page.playable_count(randomness); ++i)
        moves.insert(to_string(page.moves()[i].move));
    if (moves.empty()) moves.insert("none");
    return moves;
}

using Names = std::set<std::string>;

TEST_CASE("a position is stored once, across symmetries and transpositions") {
    const Book book = book_from("f5d6c3d3c4; mark=good games=1\nf5d6c4d3c3; games=2\nd3c5f6f5e6; games=4");
    REQUIRE(book.own.size() == 1);
    CHECK(book.own[0].games == 7);
}

TEST_CASE("low takes the best moves and leaves a bad book; medium also takes those a grade worse") {
    const Book book = book_from("f5d6; mark=even\nf5f6; mark=better\nf5f4; mark=good");
    CHECK(picks(book, "f5", BookRandomness::low) == Names{"d6"});
    CHECK(picks(book, "f5", BookRandomness::medium) == Names{"d6", "f6"});
    CHECK(picks(book, "d3", BookRandomness::low) == Names{"c5"});
    const Book bad = amended(book, parse_book("f5d6; mark=removed\nf5f6; mark=removed"));
    CHECK(picks(bad, "f5", BookRandomness::low) == Names{"none"});
    CHECK(BookPage(bad, board_of("f5")).allowed_moves() == bit(square_at(5, 3)));
    CHECK(picks(book_from("f5; depth=4 spare=d6 estimate=0\nf5f6; mark=better"), "f5", BookRandomness::low) ==
          Names{"none"});
}

TEST_CASE("low counts a move within half a disc as one of the best") {
    const Book book = book_from(
        "f5; depth=4\nf5d6; depth=4 spare=c3 estimate=0\nf5f6; depth=4 spare=e6 estimate=0.45\n"
        "f5f4; depth=4 spare=e3 estimate=0.55");
    CHECK(picks(book, "f5", BookRandomness::low) == Names{"d6", "f6"});
}

TEST_CASE("a grade is Black's view, whoever is to move, and the book ends at move 36") {
    for (const char* position : {"f5", "f5d6"}) {
        const Position graded = parse_position(position).position();
        CHECK(graded.for_black(in_discs(graded_entry(graded, 1).marked_bounds().value().low)) == 4);
        CHECK(graded.for_black(in_discs(graded_entry(graded, 4).marked_bounds().value().low)) == -2);
    }
    CHECK_NOTHROW(std::ignore = graded_entry(parse_position(example_moves.substr(0, 72)).position(), 3));
    CHECK_THROWS_WITH(std::ignore = graded_entry(parse_position(example_moves.substr(0, 74)).position(), 3),
                      Contains("first 36 moves"));
}

TEST_CASE("values agree on both sides of a pass, after saving and loading") {
    const Game game = parse_position("e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8c3");
    BatchSearch searches(embedded_weights(Model::network), 1);
    BookDraft draft({});
    const Scratch scratch;
    amend_file(scratch.path("b"), {}, learn_game(draft, searches, 4, game));
    const Book book{.own = BookFile::load(scratch.path("b"))};
    const Board before = game.position_before(15).board;
    const Board after = game.position_before(17).board;
    REQUIRE(game.plies()[16].move == Move::pass);
    const RatedMove into_pass = BookPage(book, before).moves().at(0);
    CHECK(into_pass.score == in_discs(book.find(canonical(after)).value().bounds().score()));
    CHECK(into_pass.pv.at(0) == Move::pass);
    CHECK(into_pass.games == 1);
}

TEST_CASE("the own layer corrects the values below it, and contempt weighs a proven draw") {
    const Book base = book_from(
        "f5; depth=4 spare=f4 estimate=-6\nf5d6; depth=4 spare=c3 exact=0\nf5f6; depth=4 spare=e6 "
        "estimate=0.5");
    const auto best = [](const Book& book, int draw_discs) {
        return BookPage(book, board_of("f5"), to_score(Discs{draw_discs})).moves().at(0);
    };
    CHECK(to_string(best(base, 0).move) == "d6");
    CHECK(best(base, 1).score == 1);
    CHECK(to_string(best(base, -1).move) == "f6");
    const Book laid = amended({.base = base.own}, parse_book("f5d6c3; mark=bad"));
    CHECK(best(laid, 0).score == -0.5);
    CHECK(laid.find(canonical(board_of("f5"))).value().bounds() ==
          ValueBounds::exactly(Score{-steps_per_disc / 2}));
    CHECK(entries_of(laid.own).size() == 1);
}

TEST_CASE("a line goes on with the reply that its score assumes, or stops") {
    const auto line = [](std::string_view text) {
        std::string moves;
        const BookPage page(book_from(fmt::format("f5; depth=4\nf5d6c3; mark=good\n{}", text)),
                            board_of("d3"));
        for (const Move move : page.moves().at(0).pv) moves += to_string(move);
        return moves;
    };
    // The page is for d3, so these are the mirror images of c3 and c5.
    CHECK(line("f5d6; depth=4 spare=c5 estimate=-9") == "f6");
    CHECK(line("f5d6; depth=4 spare=c5 estimate=1") == "d6");
    CHECK(line("f5d6; depth=4 spare=c5 estimate=1 mark=good") == "");
}

TEST_CASE("every line of the embedded book's first moves ends in a spare move with the line's score") {
    const Book book{.base = BookFile::embedded()};
    for (const char* position : {"f5", "d3c3", "e6f4c3", "c4e3f6e6"}) {
        const BookPage page(book, board_of(position));
        REQUIRE_FALSE(page.moves().empty());
        for (const RatedMove& rated : page.moves()) {
            REQUIRE_FALSE(rated.pv.empty());
            Board board = board_of(position).after(rated.move);
            for (const Move move : std::span(rated.pv).first(rated.pv.size() - 1)) board = board.after(move);
            const RatedMove spare = BookPage(book, board).moves_and_spare().back();
            CHECK((spare.kind == ScoreKind::estimate || spare.kind == ScoreKind::exact));
            CHECK(spare.move == rated.pv.back());
            CHECK(spare.score == (rated.pv.size() % 2 == 0 ? rated.score : -rated.score));
        }
    }
}

double value_of(const Book& book, std::string_view position) {
    return in_discs(book.find(canonical(board_of(position))).value().bounds().score());
}

TEST_CASE("imported values stand though they were never backed up, until the user changes a move") {
    // White's best move is worth more than its book says, and Black's reply to it less.
    const Book book = book_from(
        "f5; depth=9 imported=1 spare=f4 estimate=-6\nf5d6; depth=9 imported=-3\nf5f6; depth=9 imported=2\n"
        "f5d6c3; depth=9 imported=8");
    CHECK(value_of(book, "f5") == 1);
    CHECK(value_of(book, "f5d6") == -3);
    CHECK(BookPage(book, board_of("f5")).moves().at(0).pv.empty());
    CHECK(picks(book, "f5d6", BookRandomness::medium) == Names{"none"});
    CHECK(book_from(format_book(book.own)).own.encode() == book.own.encode());

    const auto value_with = [&](std::string_view change) {
        return value_of(amended(book, parse_book(change)), "f5");
    };
    CHECK(value_with("f5d6; mark=removed") == -2);
    CHECK(value_with("f5d6c3; mark=even") == 0);
    CHECK(value_with("f5f4; mark=bad") == 4);
    CHECK(value_with("f5d6; depth=8 spare=c5 estimate=5") == 1);
    CHECK(value_with("f5d6; depth=9 spare=c5 estimate=5") == -2);
}

TEST_CASE("an imported position owes nothing to the book below it, but for moves that the user adds") {
    const Book book =
        amended({.base = BookFile::embedded()}, parse_book("f5; depth=2 imported=-9 spare=d6 estimate=-9"));
    CHECK(value_of(book, "f5") == -9);
    CHECK(BookPage(book, start_board).moves().at(0).score == 9);
    // Its one move is its own spare move.
    CHECK(BookPage(book, board_of("f5")).moves().size() == 1);
    CHECK(BookPage(amended(book, parse_book("f5f6; games=1")), board_of("f5")).moves().size() == 2);
}

TEST_CASE("learning a game leaves the imported positions past move 36 as they are") {
    BatchSearch searches(embedded_weights(Model::network), 1);
    const Game game = parse_position(example_moves.substr(0, 72));
    const Board last = game.position().board;
    const Board late = last.after(first_square(last.moves()));
    BookDraft draft(
        {.own =
             BookFile({keyed({.board = late, .depth = 1, .origin = Origin::imported, .given_discs = -64})})});
    learn_game(draft, searches, 3, game);
    draft.back_up();
    CHECK(draft.find(canonical(late)).value().is_imported());
    CHECK(in_discs(draft.find(canonical(last)).value().bounds().low) == 64);
}

TEST_CASE("a damaged book is refused") {
    std::string file = book_from("f5; mark=even").own.encode();
    file[20] ^= 1;
    CHECK_THROWS_WITH(std::ignore = BookFile::decode(file), Contains("damaged"));
    CHECK_THROWS_WITH(std::ignore = parse_book("f5; mark=even\nf5; depth=3 spare=a1"),
                      Contains("line 2: 'spare': 'a1' is not a legal move"));
}

TEST_CASE("the embedded book and openings are as large as the manual says") {
    const std::vector<BookEntry> entries = entries_of(BookFile::decode(BookFile::embedded().encode()));
    CHECK(entries.size() >= 30'000);
    CHECK(std::ranges::all_of(entries, [](const BookEntry& entry) { return entry.depth >= 31; }));
    std::set<Board> openings;
    for (const Game& game : balanced_openings()) {
        REQUIRE(game.plies().size() == 8);
        openings.insert(canonical(game.position().board));
    }
    CHECK(openings.size() >= 3000);
}

}  // namespace
}  // namespace outflank::test
