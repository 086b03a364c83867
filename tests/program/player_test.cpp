#include <set>

#include "engine/base/values.hpp"
#include "engine/board/symmetry.hpp"
#include "engine/records/transcript.hpp"
#include "tests/support/support.hpp"

/// What a player uses every day: the book, levels, analysis and the game in the terminal.
namespace outflank::test {
namespace {

TEST_CASE("the user's marks change the play, and are there next time once they are saved") {
    const Run run = shell(R"(set -e
        printf 'setboard f5f4\nbook mark 5\nsetboard f5d6\nbook remove\nbook save\n' | outflank > /dev/null
        printf 'setboard d3\nbook show\ngenmove w\nset book off\nbook show\n' | outflank --depth 12
        outflank book export)");
    CHECK(has(run.out, "= e3 4 book"));
    CHECK_FALSE(has(run.out, "\nc5 "));
    CHECK(has(run.out, "= E3"));
    CHECK(has(run.out, "? the book is off"));
    CHECK(has(run.out, "mark=removed"));
}

TEST_CASE("NBoard gets book lines, and two engines that learn at once lose neither's games") {
    const Run run = shell(R"sh(
        learn() { { echo nboard 2; for i in 1 2 3; do echo "set game (;B[F5]W[$1];)"; echo learn; done; } | outflank --depth 16; }
        learn D6 > a & learn F6 > b; wait; cat a b
        printf 'nboard 2\nmove F5\nhint 2\n' | outflank --depth 16 | sed 's/-[A-H][1-8]//g; s/ [-0-9.]* / /')sh");
    CHECK(std::ranges::count(lines_of(run.out), "learned") == 6);
    CHECK(has(run.out, "book D6 3 31"));
    CHECK(has(run.out, "book F6 3 31"));
}

TEST_CASE("learn searches as deep as the games that will use the book") {
    // The embedded book, which is deeper, does not have this position.
    const Run run = shell(R"sh(
        board='---------------O--X---O----XOOX----OXXX---O--------------------- X'
        printf 'nboard 2\nset depth 18\nset game (;BO[8 %s]B[F3];)\nlearn\n' "$board" | outflank > /dev/null
        for depth in 18 19; do
            outflank hint --position "$board" --moves all --depth $depth | grep ^f3 | cut -d ' ' -f 3
        done)sh");
    CHECK(run.out == "book\nestimate\n");
}

TEST_CASE("a save that is killed half-way leaves the old book whole") {
    // The limit on file size kills the program in the middle of its write.
    const Run run = shell(R"(set -e
        echo 'f5; mark=even' | outflank book import - --out b; cp b old
        outflank book export embedded | head -n 200 > more
        (ulimit -c 0 -f 1; outflank book import more --out b) && exit 1
        cmp b old; outflank book import more --out b)");
    CHECK(run.status == 0);
    CHECK(has(run.out, "b: 199 positions"));
}

TEST_CASE("book merge adds up the games, and keeps the deeper search and the later mark") {
    const Run run = shell(R"(set -e
        echo 'f5; depth=9 games=2 mark=good' | outflank book import - --standalone --out a
        printf 'd3; depth=4 games=3 mark=bad\nf5d6; depth=5\n' | outflank book import - --standalone --out b
        outflank book merge a b --standalone --out c; outflank book export c)");
    CHECK(has(run.out, "c: 2 positions"));
    CHECK(has(run.out, " depth=9 games=5 mark=bad\n"));
}

TEST_CASE("book add gives the same book at once as game by game, and a missing file costs no earlier game") {
    const Run run = shell(R"(set -e
        printf 'f5d6c3d3c4\nf5d6c4d3c3b3\nd3c5f6\n' > games
        while read -r game; do echo $game | outflank book add - --depth 2 --standalone --out single; done < games
        outflank book add games absent --depth 2 --standalone --out whole && exit 1
        cmp single whole)");
    CHECK(run.status == 0);
    CHECK(has(run.err, "absent"));
}

TEST_CASE("book openings lists different, even openings of the length asked for") {
    const Run run = shell(R"(set -e
        outflank book openings --count 12 --plies 4 --depth 3 --margin 1.5 --out list; cat list
        outflank hint list --depth 3 --book off | cut -d ' ' -f 2)");
    const std::vector<std::string> lines = lines_of(run.out);
    REQUIRE(lines.size() == 24);
    std::set<Board> boards;
    for (std::size_t i = 0; i < 12; ++i) {
        CHECK(lines[i].size() == 8);
        boards.insert(canonical(board_of(lines[i])));
        CHECK(std::abs(parse_real(lines[12 + i], -64, 64)) <= 1.5);
    }
    CHECK(boards.size() == 12);
}

TEST_CASE("a level sets the limits, and is no longer one when they change") {
    CHECK(gtp("set level 1\nget exact-empties\nget book\nset white level 11\nget level\nset depth 3\nget "
              "level\nset level 13",
              "") == std::vector<std::string>{"=", "= 8", "= off", "=", "= black 1 white 11", "=", "= none",
                                              "? level: '13' is not a whole number from 1 to 12, or 'none'"});
    CHECK(has(shell("outflank match --player level=6 --player level=1 --games 10 --seed 1 --json").out,
              R"("wins":10,)"));
    CHECK(gtp("setboard balanced\ntranscript").at(1).size() == 18);
}

TEST_CASE("exact values in an analysis equal those of solve, also beside passes" *
          doctest::test_suite("slow")) {
    const Game game = parse_position(std::string(forced_pass_game) + "a7");
    Random random(31);
    Game whole = random_game(random, 0, game.position());
    while (std::ranges::count(whole.plies(), Move::pass, &Ply::move) < 2)
        whole = random_game(random, 0, game.position());
    const Run run = shell(R"sh(set -e
        outflank analyze - --depth 2 --exact-empties 17 --json | sed 's/{"number"/\n/g' | grep '"exact","lost"' > plies
        sed -E 's/.*"board":"([^"]*)".*/\1/' plies | outflank solve | cut -d ' ' -f 2 > best
        sed -E 's/.*"best":[^}]*"score":(-?[0-9]+).*/\1/' plies | cmp - best
        sed -E 's/.*"board":"([^"]*)","move":"([a-z0-9]*)".*/\1 \2/' plies | outflank solve | awk '{ print 0 - $2 }' > played
        sed -E 's/.*"score":(-?[0-9]+),"kind":"exact","lost".*/\1/' plies | cmp - played
        grep -c '"move":"pass","score":[-0-9]*,"kind":"exact","lost"' plies)sh",
                          format_moves(game.plies()) + format_moves(whole.plies()));
    REQUIRE(run.status == 0);
    CHECK(parse_int(trim(run.out), 0, 60) >= 3);
}

TEST_CASE("an analysis names the opening and the turn, and names stay text in its picture" *
          doctest::test_suite("slow")) {
    const Run run = shell(
        R"(outflank convert - --to ggf | sed 's/PB\[\]/PB[<b> \& "c"]/' | outflank analyze - --depth 4 --exact-empties 17 --svg a.svg; cat a.svg)",
        example_moves);
    CHECK(has(run.out, "opening: Comp'Oth"));
    CHECK(has(run.out, "the game turned at move 44: white played f2 (-2) instead of b2 (0)"));
    CHECK(has(run.out, ">&#60;b&#62; &#38; &#34;c&#34; 35 - 29 White</text>"));
}

TEST_CASE("DEL and C1 controls in a player's name do not reach the terminal") {
    const std::string game = "(;GM[Othello]PB[a\x7fz]PW[\u00e9\xc2\x9bz]B[F5];)";
    CHECK(shell("outflank analyze - --depth 1", game).out.starts_with("game 1: a z - \u00e9 z\n"));
    const std::string json = shell("outflank analyze - --depth 1 --json", game).out;
    CHECK(has(json, R"("players":["a)"));
    CHECK_FALSE(has(json, "\x7f"));
    CHECK_FALSE(has(json, "\xc2\x9b"));
}

TEST_CASE("the worked example: White takes one hint, ignores one, and wins against random") {
    std::string typed =
        "set human white\nset white strategy ab-weighted-diff\nset white depth 5\nset black strategy "
        "random\nnew\n";
    typed += "a1\nhint\nhint\nhint\n";
    // Whichever of these is legal first is played in place of the hint.
    for (const Square square : Squares(all_squares)) typed += to_string(square) + '\n';
    for (int i = 0; i < 60; ++i) typed += "hint\n";
    const Run run = shell(
        "outflank play --move-pause 0 --seed 3; cat $XDG_CONFIG_HOME/outflank/config.ini; echo get black "
        "strategy | outflank",
        typed + "save settings\n");
    CHECK(has(run.out, "[30:00] White to move> "));
    CHECK(has(run.out, "move 2, a1: the move flips no disc.\nThe legal moves are "));
    CHECK(has(run.out, ", as hinted.\nBlack played "));
    CHECK(has(run.out, "|[.]|"));
    CHECK(has(run.out, "White wins "));
    CHECK_FALSE(has(run.out, "\x1b"));
    CHECK(has(run.out, "[play]\nseed = 3\nhuman = white\nmove-pause = 0\nblack.strategy = random\n"));
    CHECK(has(run.out, "= master"));
}

TEST_CASE("Enter steps through a transcript or a machine's game, and undo goes back to the human's turn") {
    const Run run = shell("echo f5d6 > game; outflank play --move-pause 0 --level 1",
                          "f5\nundo\ntranscript\nset human none\nload transcript game\n\n\n\ntranscript\n");
    CHECK(has(run.out, "Black to move; Enter steps through the record> transcript"));
    CHECK(has(run.out, "White played d6."));
    const std::vector<std::string> lines = lines_of(run.out);
    CHECK(lines.at(lines.size() - 2).starts_with("f5d6"));
    CHECK(lines.at(lines.size() - 2).size() == 6);
}

}  // namespace
}  // namespace outflank::test
