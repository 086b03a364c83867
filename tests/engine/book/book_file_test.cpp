#include "engine/book/book_file.hpp"

#include "engine/base/parallel.hpp"
#include "engine/book/book_blocks.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

constexpr std::size_t large_size = most_entries_read_whole + 100;

/// The numbers are even, so that there are boards to miss between them.
Board numbered_board(std::size_t number) {
    return {.player = 2 * number + 2, .opponent = 0};
}

BookFile numbered_book(std::size_t size, std::uint32_t games = 1) {
    std::vector<BookEntry> entries(size);
    for (std::size_t i = 0; i < size; ++i) entries[i] = {.board = numbered_board(i), .games = games};
    return BookFile(std::move(entries));
}

TEST_CASE("a large book is found whole from any thread, and stays as it was while another is saved over it") {
    const Scratch scratch;
    numbered_book(large_size).save(scratch.path("b"));
    const BookFile book = BookFile::load(scratch.path("b"));
    numbered_book(10, 2).save(scratch.path("b"));
    CHECK(BookFile::load(scratch.path("b"))[0].games == 2);

    REQUIRE(book.size() == large_size);
    std::atomic<std::size_t> right = 0;
    parallel_for(large_size, 3, [&](std::size_t i, int /*thread*/) {
        if (book.find(numbered_board(i)) == BookEntry{.board = numbered_board(i), .games = 1}) ++right;
    });
    CHECK(right == large_size);
    for (const Bitboard absent : {Bitboard{1}, Bitboard{257}, Bitboard{1} << 40})
        CHECK_FALSE(book.find({absent, 0}));
}

TEST_CASE("damage to a large book is found when the book is opened, or else when that part is used") {
    const Scratch scratch;
    const std::string path = scratch.path("b");
    numbered_book(large_size).save(path);
    const std::string whole = read_file(path);
    const auto with_flip_at = [&](std::size_t offset) {
        std::string file = whole;
        file[offset] ^= 4;
        return BookFile::load(scratch.write("flipped", file));
    };
    CHECK_THROWS_WITH(with_flip_at(8), Contains("version 6"));
    CHECK_THROWS_WITH(with_flip_at(12), Contains("damaged"));
    CHECK_THROWS_WITH(with_flip_at(100), Contains("damaged"));
    CHECK_THROWS_WITH(std::ignore = BookFile::load(scratch.write("cut", whole.substr(0, whole.size() - 32))),
                      Contains("damaged"));

    const BookFile flipped = with_flip_at(whole.size() - 8);
    CHECK(flipped.find(numbered_board(0)));
    CHECK_THROWS_WITH(std::ignore = flipped.find(numbered_board(large_size - 1)),
                      Contains("flipped: the book is damaged in the block at offset"));
    CHECK_THROWS_WITH(flipped.save(path), Contains("damaged"));
    CHECK((read_file(path) == whole));

    const BookFile overwritten = BookFile::load(path);
    File(path, File::Mode::append).truncate(100);
    CHECK_THROWS_WITH(std::ignore = overwritten[5000], Contains("overwritten while in use"));
}

TEST_CASE("a book that is read in the background lets go of its file") {
    const Scratch scratch;
    numbered_book(large_size).save(scratch.path("b"));
    auto file = std::make_shared<File>(scratch.path("b"), File::Mode::read);
    const std::weak_ptr<File> watched = file;
    BookBlocks blocks([file](std::uint64_t offset, std::size_t size) { return file->read_at(offset, size); },
                      "b");
    file.reset();
    CHECK_FALSE(watched.expired());
    blocks.read_in_background();
    for (const Stopwatch waited; !watched.expired() && waited.elapsed() < Seconds{60};)
        std::this_thread::yield();
    REQUIRE(watched.expired());
    CHECK(blocks[large_size - 1].board == numbered_board(large_size - 1));
}

}  // namespace
}  // namespace outflank::test
