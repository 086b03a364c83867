#include "tests/program/match/matches.hpp"

namespace outflank::test {
namespace {

TEST_CASE("the players of a match keep to a repertoire, or imitate the database") {
    const std::string prelude = R"sh(
        echo f5f4e3f6d3 > lines
        outflank db import lines > /dev/null
        play() { outflank match --player random --player random --games 4 --seed 1 --openings none "$@"; }
        )sh";
    for (const std::string_view setting : {"--repertoire lines", "--imitate all"}) {
        CHECK(output_of(prelude + fmt::format(R"sh(play {} --out m.ggf > /dev/null
            outflank convert m.ggf --f5 --to moves | cut -c 1-10 | sort -u)sh",
                                              setting)) == "f5f4e3f6d3\n");
    }
    check_refused(prelude + "play --repertoire lines --out lines", 1, "lines");
    check_refused(prelude + R"sh(play --repertoire lines --out m.ggf
        echo f5d6 > lines; play --repertoire lines --out m.ggf --resume)sh",
                  1, "other players");
}

}  // namespace
}  // namespace outflank::test
