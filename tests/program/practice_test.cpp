#include <set>

#include "engine/book/repertoire.hpp"
#include "engine/database/sqlite.hpp"
#include "engine/records/transcript.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

constexpr std::string_view quick_play = "outflank play --move-pause 0 --level 1 --seed 1 --hash 1";

TEST_CASE("the machine keeps to every line of a repertoire, in any orientation, and then searches") {
    std::string commands;
    for (int i = 0; i < 20; ++i) commands += "setboard c4\nstep 5\ntranscript\n";
    const Run run = shell(
        "printf 'Tiger\\nf5f4e3f6d3\\n' > lines; outflank --repertoire lines --depth 1 --seed 1 --hash 1",
        commands);
    std::set<std::string> openings;
    for (const std::string& line : lines_of(run.out)) {
        if (line.starts_with("= c4") && line.size() == 14) openings.insert(line.substr(2, 10));
    }
    CHECK(openings == std::set<std::string>{"c4e3f6e6f5", "c4c5d6c3e6"});
}

TEST_CASE("a player who leaves the repertoire is told the line, as it lies on their board") {
    const Run run = shell(fmt::format("echo Tiger > lines; {} --repertoire lines", quick_play),
                          "c4\nf5\nrepertoire\nundo\nrepertoire\nf6\nf5\n");
    CHECK(has(run.out, "Move 3, f5, leaves the repertoire. The line was f6 e6 f5 (Tiger).\nWhite played"));
    CHECK(has(run.out, "The line is f6 e6 f5 (Tiger)."));
    CHECK(has(run.out, "That is the end of the line."));
    CHECK_FALSE(last_departure(Repertoire("Tiger"), parse_position("f5d6c4d3c3")));
}

TEST_CASE("a locked database does not hold up a move that imitates it") {
    const Scratch scratch;
    const std::string database = scratch.path("games.db");
    REQUIRE(shell(fmt::format("outflank db import - --database '{}'", database), "[Black \"Ann\"]\n\nf5f4\n")
                .status == 0);
    const sqlite::Connection locker(database, false);
    locker.run("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE");
    // Waiting for the lock would take a minute.
    const Run run =
        shell(fmt::format("timeout 30 outflank --database '{}' --imitate Ann --move-time 0.1", database),
              "genmove b\n");
    CHECK(run.status == 0);
    CHECK(run.out.starts_with("= "));
}

TEST_CASE("in play, a hint and an analysis are at full strength unless your colour has its own player") {
    const std::string play = fmt::format("{} --position {}", quick_play, example_moves.substr(0, 100));
    CHECK(has(shell(play, "hint\n").out, ", exact)"));
    CHECK(has(shell(play + " --white.level 2", "hint\n").out, ", exact)"));
    CHECK(has(shell(play + " --black.level 1", "hint\n").out, ", estimate)"));
    CHECK(has(shell(play, "set black depth 1\nhint\n").out, ", estimate)"));

    const Game late = parse_position(example_moves.substr(0, 100));
    const Run run =
        shell(fmt::format("{} --position '{} {}'", quick_play, trim(write_transcript(Game(late.position()))),
                          example_moves.substr(100)),
              "analyze\n");
    CHECK((has(run.out, "discs lost: black") && has(run.out, " exact ") && !has(run.out, "estimate")));
}

TEST_CASE("undo N takes back so many of your moves, and stops at the start") {
    const std::string play = fmt::format("{} --position {}", quick_play, example_moves.substr(0, 20));
    CHECK(has(shell(play, "undo 3\ntranscript\n").out, "\nf5d6c3d3\n"));
    CHECK(has(shell(play, "undo 50\nlegal\n").out, "\nd3 c4 f5 e6\n"));
    CHECK(has(shell(play, "undo x\ntranscript\n").out, "\nf5d6c3d3c4f4f6f3e6e7\n"));
}

TEST_CASE("at a terminal a line can be edited and recalled" *
          doctest::skip(!std::filesystem::exists("/usr/bin/script"))) {
    // Each line is typed once its prompt is there: the first with a slip mended by the arrows, the third by
    // Up.
    const Run run = shell(fmt::format(R"sh(
        : > screen
        after() {{ for _ in $(seq 2000); do (($(grep -c 'to move>' screen) >= $1)) && break; sleep 0.05; done; printf "$2"; }}
        {{ after 1 'legl\033[Da\r'; after 2 'opening\r'; after 3 '\033[A\033[A\r'; after 4 'quit\r'; }} |
            TERM=xterm script -qefc '{}' /dev/null > screen
        grep -c 'd3 c4 f5 e6' screen)sh",
                                      quick_play));
    CHECK(run.out == "2\n");
}

TEST_CASE("a drill checks each answer, shows the best line, and keeps the score") {
    const std::string_view problem = example_moves.substr(0, 96);
    const std::vector<std::string> moves =
        lines_of(shell(fmt::format("outflank solve --moves all --position {}", problem)).out);
    const int best = std::stoi(moves.front().substr(3));
    const int lost = best - std::stoi(moves.back().substr(3));
    const Run run = shell(
        fmt::format("printf '%s\\n' {0} {1} {0} f5 > list; outflank drill list", problem, example_moves),
        fmt::format("d4\n{}\n{}\nskip\n", upper_case(moves.front().substr(0, 2)), moves.back().substr(0, 2)));
    CHECK(has(run.out, "Type one of "));
    CHECK(has(run.out, fmt::format("Right.\n{0} scores {1:+}: {0} ", moves.front().substr(0, 2), best)));
    CHECK(has(run.out, fmt::format("which loses {}.", lost)));
    CHECK(run.out.ends_with(
        fmt::format("Score: 1 of 3 right, {} discs lost.\nThat was the last one.\n", lost)));
    CHECK(has(run.err, "game 4: it has 59 empties"));
}

TEST_CASE("a drill of mistakes asks just where the analysis finds that player's losses") {
    const Run run = shell(R"sh(
        outflank match --player random --player vega --games 2 --seed 1 --out m.ggf > /dev/null
        outflank db import m.ggf > /dev/null
        outflank analyze m.ggf --depth 1 --exact-empties 10 |
            awk '/^game/ { side = $3 == "random" ? "black" : "white" } $1 + 0 > 50 && $2 == side && $6 > 0' | wc -l
        yes skip | outflank drill m.ggf --mistakes --player random --empties 10 | grep -c 'The game had'
        yes skip | outflank drill --mistakes --player random --empties 10 | grep -c 'The game had'
        yes skip | outflank drill --empties 10 --count 1 | grep -c 'from the database: 10 empties')sh");
    const std::vector<std::string> lines = lines_of(run.out);
    REQUIRE(lines.size() == 4);
    CHECK((lines[0] != "0" && lines[1] == lines[0] && lines[2] == lines[0] && lines[3] == "1"));
}

}  // namespace
}  // namespace outflank::test
