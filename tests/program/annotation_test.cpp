#include "engine/analysis/summary.hpp"
#include "engine/records/transcript.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

constexpr std::string_view quick_review = "outflank analyze --depth 2 --hash 1";

TEST_CASE("annotated games hold each value and better line, and read back as the same games") {
    const std::string games =
        fmt::format("{}\n{}a7\nf5f6e6f4g7\n", lower_case(example_moves), forced_pass_game);
    for (const char* format : {"ggf", "pgn", "sgf", "gogui"}) {
        CAPTURE(format);
        CHECK(shell(fmt::format("{} - --to {} | outflank convert - --to moves", quick_review, format), games)
                  .out == games);
    }
    const Run run = shell(fmt::format(R"sh(
        cat > game
        {0} game --json | sed -E 's/.*"move":"g7","score":([-.0-9]+).*"best":."move":"(..)".*/\1 \2/'
        for out in a.ggf a.pgn a.sgf; do {0} game -o $out > /dev/null; tr '\n' ' ' < $out; echo; done)sh",
                                      quick_review),
                          "f5f6e6f4g7");
    const std::vector<std::string> lines = lines_of(run.out);
    REQUIRE(lines.size() == 4);
    const double score = std::stod(lines[0]);
    const std::string better = lines[0].substr(lines[0].size() - 2);
    CHECK(has(lines[1], fmt::format("B[G7/{:.2f}]", score)));
    CHECK(has(lines[2], fmt::format("3. g7 {{{:+.2f}}} (3. {} {{", score, better)));
    CHECK(has(lines[3], fmt::format("(;B[g7]V[{0:.2f}]C[{0:+.2f}]) (;B[{1}]V[", score, better)));
}

TEST_CASE("analyze refuses an output with no room for values, and its own input") {
    const Run run =
        shell(fmt::format("cat > g.pgn; {0} g.pgn -o a.txt; {0} g.pgn -o g.pgn; ls; cat g.pgn", quick_review),
              "f5d6\n");
    CHECK(run.out == "g.pgn\nf5d6\n");
    CHECK(has(run.err, "no room for values"));
}

TEST_CASE("dealt moves are charged to nobody, however the record says so, and conversion keeps them") {
    const auto dealt = [](std::string_view producer, std::string_view input, std::string_view flags = "") {
        return shell(fmt::format("{} | {} - {} | grep -c ' dealt '", producer, quick_review, flags), input)
            .out;
    };
    constexpr std::string_view xot = "[Variant \"xot\"]\n\n1. c4 e3 2. f4 c3 3. d6 c5 4. b5 b6 5. d3 f6 *\n";
    CHECK(dealt("cat", xot) == "8\n");
    for (const char* format : {"ggf", "pgn", "sgf"})
        CHECK(dealt(fmt::format("outflank convert - --to {}", format), xot) == "8\n");
    CHECK(dealt("cat", xot, "--dealt 0") == "0\n");
    CHECK(dealt("cat", "f5f6e6f4g7", "--dealt 3") == "3\n");
    CHECK(dealt("cat", R"({"position":{"startPos":"f5f6e6","moves":[{"m":"f4"}]}})") == "3\n");
    CHECK(dealt("outflank match --player random --player random --games 1 --openings random:5 --out m.ggf > "
                "/dev/null; cat m.ggf",
                "") == "5\n");
    CHECK(has(shell(fmt::format("{} - --dealt 5", quick_review), "f5f6e6f4g7").out,
              "discs lost: black 0, white 0"));
    CHECK_FALSE(
        has(shell(fmt::format("{} - --dealt 4", quick_review), "f5f6e6f4g7").out, "discs lost: black 0,"));
}

TEST_CASE("many games give the same report on any number of threads, and then a summary") {
    const Run run = shell(fmt::format(R"(
        outflank match --player random --player vega --games 6 --seed 1 --out m.ggf > /dev/null
        {0} m.ggf --threads 1 > one; {0} m.ggf --threads 4 | cmp - one; {0} - < m.ggf | cmp - one
        grep -c '^random: games 6, discs lost\|^  game .*instead of' one
        {0} m.ggf --json | wc -l; {0} m.ggf --json --summary | cut -d , -f 1,2)",
                                      quick_review));
    CHECK(run.out == "7\n6\n{\"player\":\"random\",\"games\":6\n{\"player\":\"vega\",\"games\":6\n");
}

TEST_CASE("convert rotates and mirrors games, and turns them to open with f5") {
    const auto turned_by = [](const char* flags, std::string_view games) {
        return shell(fmt::format("outflank convert - --to moves --split lines {} | sed 's/.* //'", flags),
                     games)
            .out;
    };
    CHECK(turned_by("--rotate 90", "f5d6") == "d6c4\n");
    CHECK(turned_by("--rotate 180", "f5d6") == "c4e3\n");
    CHECK(turned_by("--rotate 270", "f5d6") == "e3f5\n");
    CHECK(turned_by("--mirror left-right", "f5d6") == "c5e6\n");
    CHECK(turned_by("--mirror top-bottom", "f5d6") == "f4d3\n");
    CHECK(turned_by("--mirror a1-h8", "f5d6") == "e6f4\n");
    CHECK(turned_by("--mirror a8-h1", "f5d6") == "d3c5\n");
    CHECK(turned_by("--f5", "c4e3\ne6f4\nd3c5\nf5d6\n") == "f5d6\nf5d6\nf5d6\nf5d6\n");
    CHECK(shell("outflank convert - --to ggf --rotate 90 | outflank convert - --to moves --f5", "f5d6").out ==
          "f5d6\n");
}

}  // namespace
}  // namespace outflank::test
