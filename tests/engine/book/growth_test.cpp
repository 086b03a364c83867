#include "engine/book/growth.hpp"

#include "engine/book/book_text.hpp"
#include "tests/support/support.hpp"

/// How a book is built and deepened.
namespace outflank::test {
namespace {

Book built_book(std::initializer_list<std::size_t> stops, int threads) {
    Book book;
    BatchSearch searches(embedded_weights(Model::network), threads);
    for (const std::size_t positions : stops) {
        BookDraft draft({.own = BookFile::decode(book.own.encode())});
        expand_book(draft, searches, 3, positions, [](std::size_t /*size*/) {});
        book = draft.finished();
    }
    return book;
}

/// `first_round` gets the book as a kill after that round would leave it.
Book deepened(const Book& book, int depth, int threads = 1, std::optional<Book>* first_round = nullptr) {
    BatchSearch searches(embedded_weights(Model::network), threads);
    BookDraft draft(book);
    deepen_book(draft, searches, depth, [&](double /*done*/) {
        if (first_round != nullptr && !*first_round) *first_round = draft.finished();
    });
    return draft.finished();
}

TEST_CASE("expansion gives the same book on any threads and after a restart, and text gives it back") {
    const Book book = built_book({60}, 1);
    CHECK(book.own.size() == 60);
    CHECK(built_book({29, 60}, 3).own.encode() == book.own.encode());
    CHECK(amended({}, parse_book(format_book(book.own))).own.encode() == book.own.encode());
    CHECK(BookPage(book, start_board).moves().at(0).pv.size() >= 3);
}

TEST_CASE("deepening gives the same book on any threads and after a restart") {
    std::optional<Book> half_done;
    const Book book = deepened(built_book({60}, 1), 6, 1, &half_done);
    CHECK(book.own.size() == 60);
    CHECK(std::ranges::all_of(entries_of(book.own), [](const BookEntry& entry) { return entry.depth == 6; }));
    CHECK(half_done.value().own.encode() != book.own.encode());
    CHECK(deepened(half_done.value(), 6, 3).own.encode() == book.own.encode());
}

TEST_CASE("deepening mends shallow values, and leaves deeper ones, marks, games and the book below") {
    const BookFile base = amended({}, parse_book("f5d6c4; depth=2 spare=b3 estimate=9")).own;
    const Book book = deepened(amended({.base = base}, parse_book("f5; depth=2 spare=f4 estimate=9 games=3\n"
                                                                  "f5d6; depth=9 spare=c7 estimate=30\n"
                                                                  "f5d6c3; mark=good")),
                               4);
    const auto entry = [&](std::string_view position) {
        return book.find(canonical(board_of(position))).value();
    };
    CHECK(entry("f5").depth == 4);
    CHECK(std::abs(in_discs(entry("f5").bounds().low)) < 4);
    CHECK(entry("f5").games == 3);
    CHECK(entry("f5d6").spare_score == to_score(Discs{30}).value);
    CHECK(entry("f5d6c3").depth == 0);
    CHECK(entry("f5d6c3").mark == Mark::good);
    CHECK(entry("f5d6c4").depth == 2);
}

TEST_CASE("only a spare move that is far behind gets the shallower search" * doctest::test_suite("slow")) {
    const auto spare_score = [](std::string_view mark, int depth) {
        const Book book = amended({}, parse_book(fmt::format("f5; depth=1\nf5f4; mark={}", mark)));
        return deepened(book, depth).find(canonical(board_of("f5"))).value().spare_score;
    };
    // The mark is for Black, so `bad` puts White's f4 four discs ahead.
    CHECK(spare_score("bad", 24) == spare_score("bad", 16));
    CHECK(spare_score("even", 24) != spare_score("even", 16));
}

}  // namespace
}  // namespace outflank::test
