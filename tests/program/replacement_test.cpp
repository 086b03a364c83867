#include "tests/support/support.hpp"

/// No command loses games, annotations or book positions, unless it is given --force.
namespace outflank::test {
namespace {

constexpr std::string_view make_precious_files = R"sh(
    printf '[Black "A"]\n\nf5 d6 c3 *\n\n[Black "B"]\n\nf5 f6 e6 *\n\n[Black "C"]\n\nf5 f4 *\n' > coll.pgn
    printf '[Black "A"]\n\n1. c4 {my plan} c3 (1... e3 2. f6) 2. d3 *\n' > rev.pgn
    printf 'Against Bo\nf5 d6\n' > notes.txt
    printf '[Black "A"]\n\n1. f5 a1 *\n' > damaged.pgn
    printf 'c4 c3 d3\n' > game.txt
    echo 'f5f4g3; depth=2 games=3' | outflank book import - --standalone --out mine.book > /dev/null
    outflank book export mine.book --standalone --to edax --out mine.dat
    outflank book export mine.book --out mine.text
    echo 'f5; depth=2' | outflank book import - --standalone --out small.book > /dev/null
    outflank book export small.book --standalone --to edax --out small.dat
    outflank convert coll.pgn -o coll.wtb; outflank db import coll.pgn --database games.db > /dev/null
    echo f5 | outflank db import - > /dev/null
    gtp() { printf '%s\n' "$@" | outflank --book small.book | grep '^?' >&2 && return 1; return 0; }
)sh";

/// The command must be refused and leave the file alone. With `--force` at its end, it must replace the file.
void check_needs_force(std::string_view file, std::string_view command, std::string_view cause) {
    const Run run = shell(fmt::format(R"({0}cp {1} before
        force=''; {2}; echo $?; cmp {1} before
        force=--force; {2}; echo $?; cmp -s {1} before || echo replaced)",
                                      make_precious_files, file, command));
    CAPTURE(command);
    CAPTURE(run.err);
    CHECK(run.out == "1\n0\nreplaced\n");
    CHECK(has(run.err, cause));
    CHECK(has(run.err, "--force"));
}

TEST_CASE("a command that would lose games is refused, unless it is forced") {
    for (const char* command :
         {R"(gtp 'load coll.pgn 3' "save transcript coll.pgn $force")", R"(gtp "save board coll.pgn $force")",
          R"(gtp "save settings coll.pgn $force")", R"(gtp "book save coll.pgn $force")",
          "outflank analyze game.txt --depth 1 -o coll.pgn $force > /dev/null",
          "outflank analyze - --depth 1 -o coll.pgn $force < game.txt > /dev/null",
          "outflank analyze game.txt --depth 1 --svg coll.pgn $force > /dev/null",
          "outflank convert game.txt -o coll.pgn $force", "outflank manual --out coll.pgn $force",
          "outflank book export mine.book --out coll.pgn $force",
          "outflank book openings --count 1 --plies 2 --depth 1 --margin 64 --out coll.pgn $force"}) {
        check_needs_force("coll.pgn", command, "game 1 in it would be lost");
    }
    check_needs_force("coll.wtb", "outflank convert game.txt -o coll.wtb $force",
                      "game 1 in it would be lost");
    check_needs_force("games.db", "outflank convert game.txt -o games.db $force", "a database of games");
    check_needs_force("damaged.pgn", "outflank convert game.txt -o damaged.pgn $force", "cannot be read");
}

TEST_CASE("a command that would lose annotations or names is refused, unless it is forced") {
    check_needs_force("rev.pgn", "outflank convert game.txt -o rev.pgn $force", "would lose its");
    check_needs_force("rev.pgn", "outflank convert rev.pgn --to ggf -o rev.pgn $force",
                      "would lose its variations");
    check_needs_force("coll.pgn", "outflank convert coll.pgn --to moves -o coll.pgn $force",
                      "would lose its players");
    check_needs_force("notes.txt", R"(gtp 'setboard f5d6c3' "save transcript notes.txt $force")", "would ");
}

TEST_CASE("a command that would lose book positions is refused, unless it is forced") {
    check_needs_force("mine.dat", "outflank book export small.book --standalone --to edax -o mine.dat $force",
                      "book positions");
    check_needs_force(
        "small.dat",
        "echo 'f5; depth=9' | outflank book import - --standalone --out small.book > /dev/null; "
        "outflank book export small.book --to edax -o small.dat --standalone $force",
        "book positions");
    check_needs_force("mine.text", "outflank book export small.book --out mine.text $force",
                      "book positions");
    check_needs_force("mine.book", R"(gtp "book save mine.book $force")", "book positions");
    check_needs_force("mine.book", R"(gtp 'play b f5' "save transcript mine.book $force")",
                      "it holds a book");
    check_needs_force("mine.dat", "outflank convert game.txt -o mine.dat $force", "it holds a book");
}

TEST_CASE("an analysis that would replace other games or values is refused before the work") {
    // The work would take days, so the test would reach the time limit.
    const Run run = shell(
        fmt::format("{}timeout 60 outflank analyze game.txt --depth 60 -o coll.pgn", make_precious_files));
    CHECK(run.status == 1);
    const Run again = shell(R"(printf 'f5d6c3\nf5f6e6\n' > games
        for depth in 1 1 4; do outflank analyze games --depth $depth --threads 1 -o out.pgn | grep -c ^game; done)");
    CHECK(again.out == "2\n2\n0\n");
    CHECK(has(again.err, "game 1 in it would lose its"));
}

TEST_CASE("a replacement that loses nothing needs no force") {
    const Run run = shell(fmt::format(R"sh({}set -e
        for file in g.txt g.ggf g.pgn g.sgf g.grid g.wtb; do
            gtp 'setboard f5d6' "save transcript $file" "save transcript $file" 'play b c3' "save transcript $file"
            outflank convert $file --to moves
        done
        gtp 'save board b' 'play b f5' 'save board b' 'save settings s' 'depth 3' 'save settings s'
        gtp 'book save copy' 'play b f5' 'book mark 2' 'book save copy'
        gtp 'load rev.pgn' 'play w c5' 'save transcript rev.pgn'
        outflank convert rev.pgn --f5 -o rev.pgn; grep -c 'my plan' rev.pgn
        outflank convert game.txt coll.pgn -o coll.pgn; outflank convert coll.pgn --to moves | wc -l
        outflank convert coll.wtb game.txt -o coll.wtb
        outflank book merge small.book --standalone --out mine.book > /dev/null
        outflank book export mine.book --standalone --to edax --out mine.dat; outflank book export mine.book --out mine.text
        for twice in 1 2; do outflank analyze game.txt --depth $twice --svg g.svg > /dev/null; outflank manual --out page; done)sh",
                                      make_precious_files));
    CHECK(run.err == "");
    CHECK(run.status == 0);
    CHECK(run.out == "f5d6c3\nf5d6c3\nf5d6c3\nf5d6c3\nf5d6c3\nf5d6c3\n1\n4\n");
}

TEST_CASE("a closed pipe does not cut short a command that writes a file") {
    // The reader has gone before each command starts.
    const Run run = shell(R"(set -e; mkfifo pipe; exec 3<> pipe 4> pipe 3<&-
        printf 'f5d6\nf5f6\nf5f4\n' > games
        count() { outflank convert "$1" --to moves | wc -l; }
        outflank analyze games --depth 6 -o out.pgn --svg out.svg >&4 2>&4; count out.pgn; grep -c '</svg>' out.svg
        outflank convert games -o out.ggf >&4 2>&4; count out.ggf
        outflank db import games >&4 2>&4; outflank db games | wc -l
        outflank match --player random --player vega --games 200 --progress 1 --out match.ggf >&4 2>&4; count match.ggf
        outflank book add games --depth 4 --standalone --out book >&4 2>&4; outflank book export book | grep -c games=3
        outflank hint games --depth 6 --shard 1/1 --out answers >&4 2>&4; outflank hint --merge answers | wc -l
        printf 'genmove b\ngenmove w\nsave transcript played\n' | outflank --book off --move-time 0.3 >&4 2>&4; count played)");
    CHECK(run.status == 0);
    CHECK(run.out == "3\n1\n3\n3\n200\n2\n3\n1\n");
}

TEST_CASE("the text of a closed stdout goes into no file") {
    const Run run = shell("echo f5d6 > game; outflank analyze game --depth 1 -o out.pgn >&-; echo $?; ls");
    CHECK(run.out == "1\ngame\n");
}

TEST_CASE("stdout, stderr or a log is refused on a file that text would spoil") {
    for (const auto& [file, command] :
         {std::pair{"games.db", "db positions --empties 59 --database games.db >> games.db"},
          {"games.db", "perft 1 >> games.db 2>&1"},
          {"games.db", "solve --position x 2>> games.db"},
          {"mine.book", "perft 1 >> mine.book"},
          {"coll.wtb", "convert game.txt --to wthor >> coll.wtb"},
          {"game.txt", "analyze game.txt --depth 1 >> game.txt"},
          {"game.txt", "db import game.txt >> game.txt"},
          {"game.txt", "book add - --depth 1 < game.txt >> game.txt"},
          {"game.txt", "match --player vega --player random --games 2 --openings game.txt >> game.txt"},
          {"coll.pgn", "--log coll.pgn <<< name"},
          {"mine.dat", "--log mine.dat <<< name"}}) {
        const Run run = shell(fmt::format("{0}cp {1} before; outflank {2}; echo $?; cmp {1} before",
                                          make_precious_files, file, command));
        const std::string failed(command);
        CHECK_MESSAGE((run.status == 0 && lines_of(run.out).back() == "1"), failed);
    }
    CHECK(shell("echo f5 > a; echo c4 > b; outflank convert a --to moves >> b; cat b").out == "c4\nf5\n");
}

TEST_CASE("a mark in the book is saved at once, whatever the level") {
    const Run run = shell(R"(printf 'setboard f5f4\nbook mark 1\nquit\n' | outflank > /dev/null
        printf 'setboard f5d6\nbook remove\n' | outflank play --level 1 > /dev/null; outflank book export)");
    CHECK(has(run.out, "mark=good"));
    CHECK(has(run.out, "mark=removed"));
}

}  // namespace
}  // namespace outflank::test
