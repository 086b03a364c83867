#include "tests/program/match/matches.hpp"

namespace outflank::test {
namespace {

TEST_CASE("a match is written in the format that its name says, and each of them can be merged") {
    const std::string out = output_of(R"(
        for name in m.ggf m.PGN m.sgf m.txt; do
            rm -f once
            outflank match --player 'command=mock_engine crash once' --player vega --games 4 --seed 1 --out $name > /dev/null
            head -c 7 $name; echo
            outflank match --merge $name | grep -v CPU > $name.report; cmp m.ggf.report $name.report
            cmp <(outflank convert m.ggf --to moves) <(outflank convert $name --to moves)
        done; cat m.ggf.report)");
    CHECK(out.starts_with("(;GM[Ot\n[Event \n(;FF[4]\n(;GM[Ot\n"));
    CHECK(has(out, "forfeited 1 by crash"));
}

TEST_CASE("a name that promises what a match cannot write is refused, and no file is made") {
    const std::string match =
        "trap '[ -z \"$(ls)\" ] || exit 9' EXIT; outflank match --player vega --player random --out ";
    for (const char* name : {"m.wtb", "m.json", "m.csv", "m.obf"})
        check_refused(match + name, 1, ".ggf, .pgn or .sgf");
    check_refused(match + "m.pgn --resume", 1, "only GGF can be resumed");
}

TEST_CASE("GGF that a release wrote under another format's name still resumes and merges") {
    for (const std::string_view name : {"m.pgn", "m.csv"}) {
        const std::string out =
            output_of(fmt::format(R"(cp '{0}' {1}
            outflank match --player sirius --player vega --games 6 --out {1} --resume 2>&1 > /dev/null
            grep -c '^(;GM' {1}; outflank match --merge {1})",
                                  project_file("tests/data/formats/1/match.ggf").string(), name));
        CHECK(has(out, "goes on as GGF\n6\nsirius against vega: 6 games"));
    }
}

}  // namespace
}  // namespace outflank::test
