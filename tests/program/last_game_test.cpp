#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

TEST_CASE("play keeps the last game, however it is left, and offers it again") {
    const std::string play = "outflank play --move-pause 0 --hash 1 --seed 1";
    for (const char* ending : {"quit\\n", ""}) {
        const Run run = shell(fmt::format(R"(echo f5d6c3 > lines
            printf 'd6\n{1}' | {0} --level 1 --human white --position f5 --repertoire lines | tail -n 1
            echo quit | {0} --level 1 --human white > /dev/null
            printf 'resume\ntranscript\n' | {0})",
                                          play, ending));
        CHECK(has(run.out, "The game is kept in "));
        CHECK(has(run.out, "Type 'resume' to go on with your last game, at move 4."));
        CHECK(has(run.out, "\nf5d6c3\n"));
        CHECK(has(run.out, "Black (level 1) 5   O White (you) 2"));
    }
    CHECK(has(shell(play + " --human none", "f5\nnew\nc4\nresume\ntranscript\n").out, "\nf5\nWhite to move"));
    CHECK(has(shell(play, "resume\n").out, "there is no earlier game"));
}

TEST_CASE("play keeps a move that Ctrl-C follows while the machine thinks") {
    const Run run = shell(R"(set -m; echo f5 | outflank play --depth 60 --book off > /dev/null &
        for ((i = 0; i < 600; ++i)); do [ -s config/outflank/last-game.pgn ] && break; sleep 0.05; done
        kill -INT $!; wait $!; outflank convert config/outflank/last-game.pgn --to moves)");
    CHECK(run.out == "f5\n");
}

}  // namespace
}  // namespace outflank::test
