#include "tests/program/match/matches.hpp"

namespace outflank::test {
namespace {

/// `old` and `new` are two programs that call themselves $MOCK_NAME, and `pairings` lists a report's.
std::string with_two_builds(std::string_view commands) {
    return output_of(fmt::format(R"sh(export MOCK_NAME=Mock
        for name in old new; do printf '#!/bin/sh\nexec mock_engine # %s\n' $name > $name; chmod +x $name; done
        pairings() {{ outflank match "$@" | grep ' against '; }}
        {})sh",
                                 commands));
}

TEST_CASE("an engine goes by its own name, unless it is given one or shares it") {
    CHECK(with_two_builds(R"(
        pairings --games 1 --player command=./new --player vega
        pairings --games 1 --player command=./new,name=A --player command=outflank,protocol=nboard,depth=1
        pairings --games 1 --player command=./new --player command=./old
        MOCK_NAME=vega pairings --games 1 --player command=./new --player vega)") ==
          "Mock against vega: 1 games\nA against Outflank: 1 games\nnew against old: 1 games\nnew against "
          "vega: 1 games\n");
}

TEST_CASE("any name that an engine gives is made short and plain, and comes back from the file") {
    const std::vector<std::string> lines = lines_of(with_two_builds(R"sh(
        MOCK_NAME=$(printf 'a]\033[1m;\\"\nb   '; printf '\303\251%.0s' {1..500})
        for out in m.ggf m.pgn m.sgf; do
            pairings --games 2 --player command=./new --player vega --out $out; pairings --merge $out
        done)sh"));
    REQUIRE(lines.size() == 6);
    CHECK(lines[0].starts_with("a_ _1m;\\\" b \xc3\xa9"));
    CHECK(lines[0].ends_with("\xc3\xa9 against vega: 2 games"));
    CHECK(lines[0].size() < 70);
    CHECK(std::ranges::count(lines, lines[0]) == 6);
}

TEST_CASE("a resumed match keeps the names of its file, whatever the engine says now") {
    CHECK(with_two_builds(R"(match='--player command=./new --player vega --resume'
        pairings $match --games 2 --out m; truncate -s -20 m
        MOCK_NAME=Other pairings $match --games 4 --out m; pairings --merge m)") ==
          "Mock against vega: 2 games\nMock against vega: 4 games\nMock against vega: 4 games\n");
}

TEST_CASE(
    "a merge tells apart two programs with one name, and joins shards that name one program differently") {
    CHECK(with_two_builds(R"(
        for name in old new; do outflank match --player command=./$name --player vega --games 2 --out $name.ggf > /dev/null; done
        pairings --merge old.ggf new.ggf | sort
        match='outflank match --player command=./new --player vega --games 4'
        MOCK_NAME= $match --shard 1/2 --out 1 > /dev/null; $match --shard 2/2 --out 2 > /dev/null
        pairings --merge 2 1)") ==
          "new against vega: 2 games\nold against vega: 2 games\nnew against vega: 4 games\n");
}

TEST_CASE("each release's match with an outside engine resumes and merges") {
    struct Sample {
        std::string file;
        std::string name;
    };
    for (const Sample& sample : {Sample{"1/match-outside-by-name.ggf", "engine"},
                                 Sample{"1/match-outside.ggf", "engine"}, Sample{"2/match.ggf", "Mock"}}) {
        CAPTURE(sample.file);
        CHECK(with_two_builds(
                  fmt::format(R"(cp '{}' m; printf '#!/bin/sh\nexec mock_engine\n' > engine; chmod +x engine
            match='--player command=./engine,clock=60+0.5 --player vega --player random --openings balanced'
            pairings --merge m | head -1; pairings $match --games 4 --out m --resume | head -1; pairings --merge m | head -1)",
                              (project_file("tests/data/formats") / sample.file).string())) ==
              fmt::format("{0} against vega: 2 games\n{0} against vega: 4 games\n{0} against vega: 4 games\n",
                          sample.name));
    }
}

}  // namespace
}  // namespace outflank::test
