#include "tests/support/support.hpp"

/// Ordinary slips on the command line must not destroy or spoil a file.
namespace outflank::test {
namespace {

constexpr std::string_view make_inputs = R"(
    echo f5d6 > G; ln G hard; ln -s G soft; echo 'depth = 2' > C; echo x+y > F
    echo 'f5; depth=2 games=3' | outflank book import - --standalone --out B > /dev/null
    cat G C F B > before
)";

TEST_CASE("an output that is one of the inputs is refused, by whatever name") {
    for (const char* command :
         {"outflank analyze G --depth 1 --svg G", "outflank analyze - --depth 1 --svg soft < G",
          "outflank analyze G --config C --svg C", "outflank hint G --depth 1 --shard 1/1 --out hard",
          "outflank hint G --depth 1 --book B --shard 1/1 --out ./B",
          "outflank hint G --white.strategy evolved:F --depth 1 --shard 1/1 --out F",
          "outflank solve G --nodes 9 --shard 1/1 --out G", "outflank book export B --out B",
          "echo name | outflank --book B --log B", "echo save board B | outflank --book B >&2",
          "echo save transcript C | outflank --config C >&2", "echo book save C | outflank --config C >&2"}) {
        const Run run = shell(fmt::format("{}{}\ncat G C F B | cmp - before", make_inputs, command));
        CAPTURE(command);
        CHECK(has(run.err, "is also an input"));
        CHECK(run.status == 0);
    }
}

TEST_CASE("a file of games that is added to a book twice counts once") {
    const Run run =
        shell("echo f5 > G; outflank book add G ./G --depth 1 --standalone --out B; outflank book export B");
    CHECK(has(run.out, "games=1"));
    CHECK_FALSE(has(run.out, "games=2"));
    CHECK(has(run.err, "./G is in the book already"));
}

TEST_CASE("a book that is merged into itself, or named twice, counts once") {
    for (const char* merge : {"B --out B", "B ./B --out M; mv M B", "- --out B < B"}) {
        const Run run = shell(
            fmt::format("{}outflank book merge --standalone {}; outflank book export B", make_inputs, merge));
        CHECK_MESSAGE(has(run.out, " games=3\n"), merge);
    }
}

TEST_CASE("an output that cannot be written is found before the work") {
    // The work would take days, so the test would reach the time limit.
    for (const char* command : {"book openings --depth 60 --out", "book add G --depth 60 --out",
                                "book build --positions 9 --depth 60 --out", "analyze G --depth 60 --svg",
                                "solve G --shard 1/1 --out"}) {
        const Run run = shell(fmt::format("echo f5d6 > G; timeout 30 outflank {} no/such/file", command));
        CAPTURE(command);
        CHECK(run.status == 1);
        CHECK(has(run.err, "no/such"));
    }
}

TEST_CASE("deepening saves its searches, and makes no book where there is none") {
    const Run run = shell(R"sh(
        echo 'f5; depth=1 games=2' | outflank book import - --out b > /dev/null
        outflank book deepen --depth 3 --standalone --out b && outflank book export b
        outflank book deepen --out typo || ls)sh");
    CHECK(has(run.out, "depth=3 spare="));
    CHECK(has(run.out, " games=2\n"));
    CHECK(has(run.err, "typo"));
    CHECK_FALSE(has(run.out, "typo"));
}

TEST_CASE("engines that learn into one book, one of them through a link in another folder, lose nothing") {
    // Once a game's positions are known, learning it again is little more than a save.
    const Run run = shell(R"sh(set -e
        mkdir here there; ln -s ../here/book there/link
        echo f5 | outflank book add - --depth 1 --out here/book > /dev/null
        learn() { { echo nboard 2; echo 'set game (;B[F5];)'; for i in 1 2 3 4 5 6; do echo learn; done; } | outflank --depth 16 --book $1; }
        learn here/book > a & learn there/link > b; wait
        test -L there/link; outflank book export here/book)sh");
    CHECK(run.status == 0);
    CHECK(has(run.out, " games=13\n"));
}

}  // namespace
}  // namespace outflank::test
