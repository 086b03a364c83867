#include <fmt/format.h>

#include "engine/book/book_file.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

constexpr std::string_view make_small_book = R"(set -e
    start='---------------------------OX------XO--------------------------- X'
    printf '%s; depth=9\nf5; depth=9 spare=f6 estimate=-2\nf5d6; depth=9 spare=c3 estimate=-1\n' "$start" |
        outflank book import - --standalone --out small.book > /dev/null
    outflank book export small.book --standalone --to edax --out small.dat
)";

Run with_small_book(std::string_view commands) {
    return shell(fmt::format("{}{}", make_small_book, commands));
}

TEST_CASE("an imported book is shown and played, and --depth sets it against the search") {
    const Run run = with_small_book(R"(
        outflank book export small.book --standalone --to egaroucid | outflank book import - --out piped.book
        printf 'setboard f5\nbook show\n' | outflank --book piped.book
        outflank hint --position f5 --depth 10 --book piped.book | cut -d ' ' -f 3
        outflank book import small.dat --depth 60 > /dev/null
        outflank hint --position f5 --depth 10)");
    CHECK(run.status == 0);
    CHECK(has(run.out, "piped.book: 3 positions\n"));
    CHECK(has(run.out, "= d6 1 book 9 d6 c3\nf6 -2 estimate 9 f6\n\nestimate\nd6 1 book 60 d6 c3\n"));
    CHECK(has(run.err, "usual depth is 9"));
}

TEST_CASE("the operand of export is always the source, in any format") {
    const Run run = with_small_book(R"(
        outflank book export small.book --standalone --to edax | cmp - small.dat
        cp small.dat before
        outflank book export small.dat --standalone --to edax > again.dat; cmp small.dat before
        outflank book export again.dat | grep -c depth=9
        outflank book export new.dat --to edax && exit 1
        outflank book export --to zebra && exit 1
        test ! -e new.dat)");
    CHECK(run.status == 0);
    CHECK(run.out == "3\n");
    CHECK(has(run.err, "new.dat: there is no such book to export; --out names the output"));
    CHECK(has(run.err, "'zebra' is not edax, egaroucid or text"));
}

TEST_CASE("a user with no book of their own exports the embedded one" * doctest::test_suite("heavy")) {
    CHECK(shell("outflank book export --to egaroucid | outflank book import - --standalone --out b").out ==
          fmt::format("b: {} positions\n", BookFile::embedded().size()));
}

TEST_CASE("an import with a damaged file among its files changes nothing") {
    const Run run = with_small_book(R"(
        head -c 100 small.dat > cut.dat; cp small.book old
        outflank book import small.dat cut.dat --out small.book && exit 1
        cmp small.book old)");
    CHECK(run.status == 0);
    CHECK(has(run.err, "cut.dat: the book is damaged at offset 100"));
}

}  // namespace
}  // namespace outflank::test
