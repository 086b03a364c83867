#include "tests/program/match/matches.hpp"

namespace outflank::test {
namespace {

TEST_CASE("a round robin and merged matches end in one rating list, which JSON has only if it is asked for") {
    const std::string matches =
        R"(play() { outflank match --games 20 --seed 1 --player $1 --player $2 "${@:3}"; }
        play vega capella --out 1 > /dev/null; play random capella --out 2 > /dev/null
        )";
    const std::vector<std::string> text =
        lines_of(output_of(matches + "outflank match --merge 1 2 | tail -4"));
    REQUIRE(text.size() == 4);
    CHECK(has(text[0], "Elo    95% interval   games  score"));
    CHECK((text[1].starts_with("   vega ") && has(text[2], "capella") && has(text[2], "  40  ")));
    CHECK(has(output_of(matches + "play vega capella --player random"), text[0]));

    CHECK(lines_of(output_of(matches + "outflank match --merge 1 2 --json")).size() == 2);
    const std::vector<std::string> json =
        lines_of(output_of(matches + "outflank match --merge 1 2 --json --ratings"));
    REQUIRE(json.size() == 3);
    CHECK(json[2].starts_with(R"({"ratings":[{"player":"vega","elo":)"));
}

}  // namespace
}  // namespace outflank::test
