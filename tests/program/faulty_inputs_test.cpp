#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

/// Runs a command beside the files in tests/data/faults.
Run beside_inputs(std::string_view command) {
    return shell(fmt::format("cp '{}'/* .; {}", project_file("tests/data/faults").string(), command));
}

TEST_CASE("a row of a table is one game, even if it would go on with the row before") {
    const Run run = beside_inputs("outflank db import rows-join.csv; echo status $?; outflank db games");
    CHECK(run.out == "2 added, 0 already there, 2 in all\nstatus 1\nf5d6\nf5f6e6f4\n");
    CHECK(has(run.err, "game 2: line 3: move 1, c3"));
    CHECK(beside_inputs("cut -d , -f 3 rows-join.csv > one.csv; outflank convert one.csv --to moves").out ==
          "f5d6\nf5f6e6f4\n");
}

TEST_CASE("a name in a table may start as a comment does") {
    const Run run = beside_inputs(
        "outflank db import hash-name.csv; outflank db games --player '#teamA'; outflank db games --player "
        "%uwe");
    CHECK(run.out == "3 added, 0 already there, 3 in all\nf5f6e6f4\nf5f4e3f6\n");
}

TEST_CASE("the columns of WTHOR's CSV give the players and the event, and the others are named") {
    const Run run = beside_inputs(R"(outflank db import wthor-columns.csv > /dev/null
        outflank db games --player 'Ada Moss' --to pgn | grep -c 'Event "Harbour Cup"')");
    CHECK(run.out == "2\n");
    for (const char* column : {"tournamentId", "blackPlayerId", "whitePlayerId", "blackTheoreticalScore"})
        CHECK(has(run.err, fmt::format("the column '{}' is not understood", column)));
    CHECK(lines_of(run.err).size() == 4);
}

TEST_CASE("a date in any everyday form gives its year, and a serial number gets a note") {
    const Run run = beside_inputs(R"(echo A,B,45050,f5f6e6f4 >> dates.csv
        outflank db import dates.csv > /dev/null; outflank db show --years 2023-2023 | head -n 1)");
    CHECK(run.out == "11 games\n");
    CHECK(run.err == "outflank: dates.csv: game 12: line 13: the date is not understood: '45050'\n");
}

TEST_CASE("a player is one, whatever the form of the accents and spaces") {
    const Run run = beside_inputs(
        "outflank db import same-player.csv > /dev/null\n"
        "for name in 'Jos\u00e9 Pe\u00f1a' 'Jose\u0301 Pen\u0303a' '\u9ad8\u68a8 \u60a0\u4ecb'; do\n"
        "outflank db games --player \"$name\" | wc -l; done");
    CHECK(run.out == "3\n3\n2\n");
}

TEST_CASE("Othello Sensei's files give their game with its details, and nothing from the notes") {
    const std::string moves = "d3c5d6e7b5e3f4b6c7d7c4f5e6f6b7g5f3b8g7c2h6g4g3h3\n";
    const Run run = beside_inputs(R"(set -e; outflank convert saved.sensei.txt notes.sensei.txt --to moves
        outflank convert saved.sensei.txt --to ggf; outflank convert notes.sensei.txt --to pgn)");
    CHECK(run.status == 0);
    CHECK(run.err == "");
    CHECK(run.out.starts_with(moves + moves +
                              "(;GM[Othello]PC[Harbour Cup]DT[2023]PB[Ada Moss]PW[Bruno Keel]RE[+64.000]"));
    CHECK(has(run.out, "{try f5 on Sunday} 1. d3"));
}

TEST_CASE("a GGF tag that is not known, and WTHOR's numbers without their names, get a note") {
    const Run run = beside_inputs(R"(outflank convert wthor-columns.csv -o w.wtb 2> /dev/null; rm w.JOU w.TRN
        echo '(;GM[Othello]ZZ[top]B[F5];)' | outflank convert - w.wtb --to moves | wc -l)");
    CHECK(run.out == "3\n");
    for (const char* note : {"the tag ZZ is not understood: 'top'", "no .JOU file", "no .TRN file"})
        CHECK(has(run.err, note));
}

TEST_CASE("an SGF may give its result as chess does") {
    const std::string ggf = beside_inputs("outflank convert sgf-chess-result.sgf --to ggf").out;
    CHECK(has(ggf, "RE[+64.000"));
    CHECK(read_any(ggf).at(0).move_number() == 14);
}

TEST_CASE("a note that has the word moves is no heading") {
    const std::vector<std::string> words = split_words(beside_inputs("outflank solve id-cells-note.txt").out);
    REQUIRE(words.size() > 1);
    CHECK((words[0] == "a2" || words[0] == "c8" || words[0] == "f8"));
    CHECK(words[1] == "40");
}

TEST_CASE("a repertoire has each variation as a line, and no line that is turned off") {
    CHECK(has(
        beside_inputs(R"(printf 'setboard f5f6\nrepertoire\n' | outflank --repertoire variations.pgn)").out,
        "The line is e6 f4 e3"));
    CHECK(beside_inputs(R"(for _ in $(seq 30); do printf 'setboard f5\ngenmove w\n'; done |
        outflank --repertoire weighted-lines.csv --seed 1 2> /dev/null | grep -c D6)")
              .out == "30\n");
}

TEST_CASE("the leaf of an Edax book is hinted and played when it is the best move") {
    const Run run = beside_inputs(R"(outflank book import book-leaf.dat --out b.book > /dev/null
        position=c4c5b6b5d6c7c6b7a6c3f5f4e3a4f6b4
        outflank hint --position $position --depth 4 --book b.book | cut -d ' ' -f 1,2
        printf 'setboard %s\ngenmove b\n' $position | outflank --depth 1 --book b.book --book-randomness low | grep -c E6)");
    CHECK(run.out == "e6 19\n1\n");
}

TEST_CASE("Edax's book as text gives its positions and leaves") {
    const Run run = beside_inputs(R"(outflank book import edax-book-text.txt --out b.book > /dev/null
        cut -d , -f 1 edax-book-text.txt | outflank hint --depth 2 --book b.book | cut -d ' ' -f 1,2,4)");
    CHECK(run.out == "d3 19 21\ne3 -18 21\n");
}

TEST_CASE("a game that Egaroucid saved is read with its players") {
    const Run run = beside_inputs(
        "outflank convert egaroucid-game.json --to moves; outflank convert egaroucid-game.json --to ggf");
    CHECK(run.out.starts_with("e6f6g6d6c3f3\n"));
    CHECK(has(run.out, "DT[2025-02-11]PB[Ada Moss]PW[Bruno Keel]RE[?]"));
    CHECK(run.err == "");
}

TEST_CASE("squares as numbers are refused, with the reason") {
    for (const char* command : {"cat", "head -n 1", "tr -d '[],' <", "sed 1d"}) {
        CAPTURE(command);
        const Run run =
            beside_inputs(fmt::format("{} square-numbers.txt | outflank convert - --to moves", command));
        CHECK(run.status == 1);
        CHECK(
            has(run.err, "squares written as numbers are not read, since programs number them differently"));
    }
}

}  // namespace
}  // namespace outflank::test
