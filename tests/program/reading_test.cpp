#include "protocol/transport/child_process.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

/// Runs a command in a folder that has the files which an earlier release misread.
Run with_faults(std::string_view command) {
    return shell(fmt::format("cp '{}'/* .; {}", project_file("tests/data/faults").string(), command));
}

TEST_CASE("files from other programs give their right games, named or on stdin") {
    using Case = std::pair<std::string, std::string>;
    for (const Case& each : {
             Case{"short-lines.txt --to moves", "f5f6\ne6f4\nd3c5\nc4c3\n"},
             {"board-semicolon-moves.txt --to board",
              "-----------XO-----XXX-----OXXX---O-XXX----X------X-------------- O\n"},
             {"semicolon-in-name.csv --to moves", "f5d6c3d3c4\nf5f6e6f4e3\nc4e3f6e6f5\nf5f4e3f6d3\n"},
             {"pgn-repeated-tag.pgn --to moves", "e6f6g6d6c6g7g8b6\n"},
             {"ggs-size-prefix.txt --to board",
              "------------------O-O----XXOO----XXXO------XXO--------O--------- X\n"},
             {"named-lines.txt --to moves", "e6d6c7d7c6\nc4e3f6c6f2b3c5\n"},
             {"sgf-xboard-pass.sgf --to moves", "d3c3e6d2d1e1b2c1d6\n"},
             {"gogui.sgf --to moves", "f5d6c3\n"},
             {"mirrored-start.txt --to board",
              "------------------O--X---XXOX------XOO-----XX-----OXX----------- X\n"},
             {"joined-diagram.txt --to board",
              "OOOOOOOXOOOOOOOOOOXOOOOOOXOXXXOOOOOXOXOOOOXOXXXXOXOXXXXXXOOOOOOO X\n"},
         }) {
        CAPTURE(each.first);
        const Run run = with_faults(
            fmt::format("outflank convert {0} && set -- {0} && outflank convert - $2 $3 < $1", each.first));
        CHECK(run.status == 0);
        CHECK(run.out == each.second + each.second);
        CHECK(has(run.err, "mirrored start") == each.first.starts_with("mirrored"));
        CHECK(has(run.err, "--split") == each.first.starts_with("short"));
    }
    const std::string grid = with_faults("outflank convert grid-centre-discs.txt --to moves").out;
    CHECK(grid.starts_with("f5f6d3f4g5c4"));
    CHECK(grid.size() == 121);
    CHECK(has(with_faults("outflank convert quest-result.json --to ggf").out, "RE[+64.000:r]"));
    CHECK(has(with_faults("sed s/RESIGN/TIMEUP/ quest-result.json | outflank convert - --to ggf").out,
              "RE[+64.000:t]"));
    const Run hex = with_faults("outflank convert hex-bitboards.txt --to board");
    CHECK(hex.status == 1);
    CHECK(has(hex.err, "hexadecimal, and programs disagree on the order of its bits"));
}

TEST_CASE("hint and solve answer each row of a table, and each line of a script") {
    const Run run = with_faults(R"(set -eo pipefail
        outflank hint comma.csv --depth 1 | wc -l
        outflank hint semicolons.csv --depth 1 | wc -l
        # A pipe is judged by what arrives with its first line, so the table goes into it in one write.
        (echo 'Club night,,'; cat comma.csv; echo Total,2,) > titled.csv
        cat titled.csv | outflank hint --depth 1 | wc -l
        outflank solve csv-heading.csv | cut -d ' ' -f 1,2
        outflank solve < script-comment.scr | cut -d ' ' -f 2)");
    CHECK(run.status == 0);
    CHECK(run.out == "2\n1\n2\nh4 -16\nc7 -2\n-10\n2\n");
}

TEST_CASE("every command sees the same games, and has the flag that divides them") {
    const Run run = with_faults(R"(set -eo pipefail
        printf 'My game\n1. f5 d6\n2. c3' > wrapped.txt
        outflank convert comma.csv -o games.wtb
        for file in wrapped.txt semicolon-in-name.csv gogui.sgf games.wtb "short-lines.txt --split "{lines,ends}; do
            set -- $file
            outflank convert $file --to board > boards
            cat $1 | outflank hint $2 $3 --json --strategy random | grep -o '[-XO]\{64\} .' | cmp - boards
            outflank hint $file --json --strategy random | grep -o '[-XO]\{64\} .' | cmp - boards
            printf 'load %s\nsave board loaded\n' "$file" | outflank > /dev/null
            head -n 1 boards | cmp - loaded
            outflank analyze $file --depth 1 --json | wc -l
        done
        outflank match --player random --player random --games 1 --openings short-lines.txt --split ends --out m.ggf > /dev/null
        grep -c 'B.F5.W.F6.B.E6.W.F4.B.D3.W.C5' m.ggf
        outflank book add short-lines.txt --split ends --depth 1 --standalone --out b.book | grep -c '9 positions'
        echo load short-lines.txt | outflank | grep -c -e --split)");
    CHECK(run.err == "");
    CHECK(run.out == "1\n4\n1\n2\n4\n1\n1\n1\n1\n");
}

TEST_CASE("a live stream gets an answer for each line, good or bad, before the next arrives") {
    ChildProcess engine(
        {.words = {program_under_test().string(), "hint", "--no-config", "--strategy", "random", "--json"}},
        {});
    const Deadline deadline = std::chrono::steady_clock::now() + Seconds{60};
    int number = 0;
    for (const std::string& line :
         {std::string("nonsense"), std::string("f5f6"), std::string("e6f4"), std::string("f5d6c"),
          std::string(63, 'X') + '-', std::string(20, 'X') + 'O', std::string("see a1 here")}) {
        CAPTURE(line);
        std::string answer;
        REQUIRE(engine.write(line + '\n', deadline) == ChildProcess::Status::ok);
        REQUIRE(engine.read_line(answer, deadline) == ChildProcess::Status::ok);
        CHECK(answer.starts_with(fmt::format(R"({{"line":{},)", ++number)));
        CHECK(has(answer, "error") == (number == 1 || number == 4 || number > 5));
    }
}

TEST_CASE("a line of prose in a list gets an error, or under a title a note") {
    CHECK(lines_of(shell("outflank hint --strategy random", "f5\nnonsense\nf5d6\n").out).at(1) ==
          "error line 2");
    const Run titled = shell("outflank hint --strategy random", "Openings\nf5\nf5d6\n");
    CHECK(titled.status == 0);
    CHECK(lines_of(titled.out).size() == 2);
    CHECK(has(titled.err, "line 1: the line holds no position"));
}

TEST_CASE("control characters in a name never reach the terminal") {
    const Run run = shell(R"(printf '[Black "a\x7fb\xc2\x9bc\x1bd"]\n1. f5\n' > game
        for format in ggf pgn sgf; do outflank convert game --to $format; done
        outflank analyze game --depth 1; outflank analyze game --depth 1 --json)");
    CHECK(std::ranges::count_if(lines_of(run.out),
                                [](const std::string& line) { return has(line, "a b c d"); }) == 5);
}

}  // namespace
}  // namespace outflank::test
