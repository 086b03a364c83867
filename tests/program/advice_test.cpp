#include "engine/session/query.hpp"
#include "engine/session/settings_file.hpp"
#include "tests/support/support.hpp"

/// A weak opponent must not become a weak adviser, and no setting is taken only to be ignored.
namespace outflank::test {
namespace {

/// A full-strength search solves this position at once, and one of depth 1 does not.
constexpr std::string_view late_game = example_moves.substr(0, 96);

Run with_settings_file(std::string_view settings, std::string_view commands, std::string_view input = "") {
    return shell(fmt::format("mkdir -p config/outflank; printf '{}\\n' > config/outflank/config.ini\n{}",
                             settings, commands),
                 input);
}

TEST_CASE("the player in the settings file changes no advice") {
    const std::string commands = fmt::format(R"(set -e
        board=$(echo {0} | outflank convert - --to board); echo "$board {1}" > game; echo f5d6 | outflank db import -
        outflank analyze game
        outflank hint --position f5; outflank hint --position {0}
        outflank db show --position f5 --values
        printf 'play b f5\nhint\nbook show\ndb show --values\nload game\nanalyze\n' | outflank
        printf 'nboard 2\nset game (;B[F5];)\nhint 1\n' | outflank | grep ^book
        printf 'xboard\nnew\nhint\n' | outflank
        echo '{{"position":"f5"}}' | outflank | sed 's/"seconds.*//'
        echo hint | outflank play | grep -A1 Hint)",
                                             late_game, example_moves.substr(late_game.size()));
    const Run strong = shell(commands);
    REQUIRE(strong.status == 0);
    CHECK(has(strong.out, "searched by master at depth 20\n"));
    for (const char* player : {"level = 4", "strategy = ab-diff", "strategy = pointy\\nnodes = 5",
                               R"(depth = 1\nnoise = 30\nbook = off\nexact-empties = 0\nimitate = all)",
                               R"([black]\nlevel = 1\n[white]\nstrategy = random)"}) {
        CHECK_MESSAGE(with_settings_file(player, commands).out == strong.out, player);
    }
}

TEST_CASE("the player in the settings file still plays, and a request may name another adviser") {
    const Settings settings = parse_settings("level = 4");
    Session session(settings, nullptr, {});
    session.generate(Colour::black, {});
    CHECK(session.last_choice().value().limits.depth == 1);
    CHECK(session.describe_adviser() == "master for about 1 s, with the book");
    session.set(std::nullopt, "depth", "3");
    CHECK(session.describe_adviser() == "master at depth 3, with the book");
    session.set(std::nullopt, "level", "2");
    CHECK(session.describe_adviser() == "master for about 1 s, with the book");

    const Oracle oracle(settings, {});
    CHECK(oracle.answer(oracle.check({.settings = {{"level", "2"}}})).searcher == "master at depth 1");
}

TEST_CASE("a command that is given a player uses it, and its report says so") {
    const Run run = with_settings_file("strategy = ab-diff", R"(echo f5d6 > game
        outflank analyze game --level 4 | grep searched
        outflank analyze game --strategy pointy --depth 2 --summary | grep searched
        outflank analyze game --black.depth 2 --white.depth 3 | grep searched
        outflank analyze game --depth 2 --json | grep -o '"searcher":"[^"]*"'
        outflank analyze game --depth 2 --svg - | grep -o 'Searched by[^<]*'
        outflank analyze game --depth 2 --to pgn | grep Searcher
        outflank hint game --strategy sirius --json | grep -o '"searcher":"[^"]*"')");
    CHECK(run.out ==
          "searched by master at depth 1\nsearched by pointy at depth 2\n"
          "searched by master at depth 2 for black, and master at depth 3 for white; the estimates reached "
          "depths 2 to 3\n"
          "\"searcher\":\"master at depth 2\"\nSearched by master at depth 2\n[Searcher \"master at depth "
          "2\"]\n"
          "\"searcher\":\"sirius at its usual depth\"\n");
    CHECK(has(shell("echo f5d6 | outflank analyze - --nodes 500").out,
              "within 500 nodes; the estimates reached depth"));
}

TEST_CASE("a hint at a low level comes from the book, unless the book itself is turned off") {
    CHECK(has(shell("outflank play --level 3", "hint\n").out, ", book)"));
    CHECK(has(shell("outflank play", "level 1\nhint\n").out, "by master for about 1 s, with the book."));
    CHECK(has(gtp("hint", "--level 3").at(0), " book "));
    CHECK(has(shell("outflank play --level 3 --book off --black.depth 2", "hint\n").out,
              "by master at depth 2."));
}

TEST_CASE("a subcommand neither lists nor takes a setting that it does not use") {
    for (const auto& [command, flag] : {std::pair{"solve", "--noise 30"},
                                        {"solve", "--ponder on"},
                                        {"solve", "--depth 3"},
                                        {"solve", "--white.level 3"},
                                        {"drill", "--repertoire F"},
                                        {"drill", "--level 3"},
                                        {"hint", "--noise 3"},
                                        {"hint", "--imitate all"},
                                        {"analyze", "--book off"},
                                        {"play", "--ponder on"},
                                        {"", "--human white"},
                                        {"db import", "--depth 3"},
                                        {"db games", "--threads 2"},
                                        {"bench", "--book on"},
                                        {"match", "--cell-size 2"}}) {
        const std::string line = fmt::format("outflank {} {}", command, flag);
        INFO(line);
        const Run run = shell(line);
        CHECK(run.status == 2);
        CHECK(has(run.err, "does not use that setting"));
        const std::string listed = fmt::format("  {} ", split(flag, ' ').front());
        CHECK_FALSE(has(shell(fmt::format("outflank {} --help", command)).out, listed));
    }
    CHECK(has(shell("echo f5 | outflank analyze - --strategy ab-diff").err, "needs master or pointy"));
    CHECK(gtp("set human white").at(0) == "? human: this setting is not used here");
    CHECK(has(shell("outflank play", "set ponder on\n").out, "ponder: this setting is not used here"));
}

TEST_CASE("a player to imitate must be in the database") {
    const std::string import =
        R"(printf '[Black "Ann Lee"]\n[White "Bo"]\n\nf5d6\n' | outflank db import - > /dev/null; )";
    for (const char* command : {"outflank --imitate Anne", "outflank play --white.imitate Anne",
                                "outflank match --player depth=1,imitate=Anne --player random"}) {
        const Run run = shell(import + command);
        CHECK_MESSAGE((run.status != 0 && has(run.err, "no player 'Anne'")), command);
    }
    const Run run = shell(import + "outflank --imitate lee", "set imitate Anne\nget imitate\ngenmove b\n");
    CHECK(has(run.out, "no player 'Anne'\n\n= lee\n"));
}

TEST_CASE("the threads of analyze share one hash" * doctest::test_suite("heavy") *
          doctest::skip(!std::filesystem::exists("/proc/self/status"))) {
    // The tables are reserved whole, so the peak of the address space shows their sizes.
    const auto peak_in_mebibytes = [](int hash) {
        const Run run = shell(fmt::format(R"(mkfifo out; yes f5d6 | head -n 400 > games
            outflank analyze games --depth 1 --threads 4 --hash {} > out & exec 3< out; read -r <&3
            awk '/VmPeak/ {{ print int($2 / 1024) }}' /proc/$!/status; cat <&3 > /dev/null)",
                                          hash));
        return std::stoll(run.out);
    };
    CHECK(peak_in_mebibytes(1024) - peak_in_mebibytes(4) < 1800);
}

}  // namespace
}  // namespace outflank::test
