#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

constexpr std::string_view three_games =
    "black,white,date,moves\nAnn,Ben,2019,f5d6c3d3c4f4\nBen,Ann,2021,c4e3f6e6f5g6\nAnn,Cy,2022,f5f6e6\n";

TEST_CASE("db imports what is good, reports what is bad, and shows moves as the asker sees them") {
    const Run run = shell(R"(
        { cat; echo Dee,Cy,2022,f5f5; } > games.csv
        outflank db import games.csv; echo status $?
        outflank db import games.csv missing; ls $XDG_DATA_HOME/outflank
        outflank db show --position c4e3f6e6f5 --json | cut -d , -f 2-
        outflank db show --position f5 --player ann --as black --years 2020-)",
                          three_games);
    CHECK(
        lines_of(run.out) ==
        std::vector<std::string>{
            "3 added, 0 already there, 3 in all", "status 1", "games.db",
            R"("games":2,"moves":[{"move":"c5","games":1,"wins":0,"draws":0,"losses":0},{"move":"g6","games":1,"wins":0,"draws":0,"losses":0}]})",
            "1 game", "Moves by Ann's opponents as White, with results for Ann:",
            "move   games    wins   draws  losses  score", "f6         1       0       0       0      -"});
    CHECK(has(run.err, "games.csv: game 4"));
    CHECK(has(run.err, "missing"));
}

TEST_CASE("db keeps WTHOR's names, and writes games in any format but never over itself") {
    const Run run = shell(R"sh(
        outflank convert - -o games.wtb
        outflank db import games.wtb --database d > /dev/null
        outflank db games --database d --position Tiger --player Ben --to pgn | grep -c 'Black "\(Ann\|Ben\)"'
        outflank db games --database d --player Cy
        outflank db games --database d -o d; outflank db import d --database d
        outflank db show --database d --player Nobody)sh",
                          three_games);
    CHECK(run.out == "2\nf5f6e6\n");
    CHECK(lines_of(run.err).size() == 3);
    CHECK(has(run.err, "no player 'Nobody'"));
}

TEST_CASE("the view, with the engine's values, is the same in db, GTP and play") {
    const Run run = shell(R"(
        outflank db import - > /dev/null
        outflank db show --position f5 --player Ann --as black --values --depth 2 --book off | grep '^[df]6'
        printf 'play b f5\ndb show --player Ann --as black --values\n' | outflank --depth 2 --book off | grep '^[df]6'
        printf 'f5\ndb show --player Ann --as black --values\n' | outflank play --human none --white.depth 2 --book off | grep '^[df]6'
        outflank hint --position f5 --moves all --depth 2 --book off | grep ^d6 | cut -d ' ' -f 2,3)",
                          three_games);
    const std::vector<std::string> lines = lines_of(run.out);
    REQUIRE(lines.size() == 7);
    for (std::size_t i = 2; i < 6; ++i) CHECK(lines[i] == lines[i % 2]);
    CHECK((lines[0].starts_with("d6         1") && lines[0].ends_with(lines[6])));
}

TEST_CASE("a player's moves and their opponents' are apart, and every result is the player's") {
    const Run run = shell(
        R"(
        outflank db import - > /dev/null
        outflank db show --player moss; outflank db show --player moss --as white --json | cut -d , -f 2-)",
        "black,white,result,moves\nAda Moss,Ben,0-1,f5d6\nBen,Ada Moss,0-1,f5f6\nCy,Ada Moss,0-1,f5f4\n");
    CHECK(
        lines_of(run.out) ==
        std::vector<std::string>{
            "3 games", "Moves by Ada Moss as Black, with results for Ada Moss:",
            "move   games    wins   draws  losses  score", "f5         1       0       0       1     0%",
            "Moves by Ada Moss's opponents as Black, with results for Ada Moss:",
            "move   games    wins   draws  losses  score", "f5         2       2       0       0   100%",
            R"("games":2,"moves":[{"move":"f5","games":2,"wins":2,"draws":0,"losses":0,"by":"opponent"}],"player":"Ada Moss","results_for":"Ada Moss"})"});
}

TEST_CASE("an import whose output is closed still imports, and no text is added to the database") {
    const Run run = shell(R"(
        { for _ in $(seq 3000); do echo f5f5; done; echo f5d6; } > games.txt
        outflank db import games.txt --database d 2>&1 | head -n 1 > /dev/null
        cp d before
        for step in 'positions --empties 59' show games 'import games.txt'; do
            outflank db $step --database d >> d 2> /dev/null || echo refused
        done
        cmp d before; outflank db games --database d)");
    CHECK(run.out == "refused\nrefused\nrefused\nrefused\nf5d6\n");
}

TEST_CASE("WTHOR's games are stored once from either file, and a later import brings the names" *
          doctest::test_suite("shared") * doctest::skip(lacks_shared_data())) {
    const Run run = shell(fmt::format(R"(
        games='{}'; cp "$games.wtb" bare.wtb
        outflank db import "$games.wtb" "$games.pgn" --database a | sed 's/.*, //'
        outflank db import bare.wtb --database b > /dev/null
        outflank db import "$games.pgn" --database b | sed 's/.*, //'
        for file in a b; do outflank db games --player 'Genthon Philippe' --database $file | sort > $file.txt; done
        cmp a.txt b.txt && test -s a.txt)",
                                      shared_file("games/WTH_1985").string()));
    CHECK(run.status == 0);
    CHECK(run.out == "954 in all\n954 in all\n");
}

TEST_CASE("db games replaces a file with other games only by force, and fails if it writes no file") {
    const Run run = shell(R"(
        outflank db import - > /dev/null; echo f5f4e3 > kept.txt
        outflank db games --player Cy -o kept.txt; echo $?; cat kept.txt
        outflank db games --years 1990 -o kept.txt --force; echo $?
        outflank db games --player Cy -o kept.txt --force; cat kept.txt)",
                          three_games);
    CHECK(run.out == "1\nf5f4e3\n1\nf5f6e6\n");
}

TEST_CASE("the database is with the user's data, but one beside the settings is still used") {
    const Run run = shell(R"(
        echo f5d6 | outflank db import - > /dev/null; ls $XDG_DATA_HOME/outflank
        mkdir -p $XDG_CONFIG_HOME/outflank; mv $XDG_DATA_HOME/outflank/games.db $XDG_CONFIG_HOME/outflank
        echo f5f6 | outflank db import -; ls $XDG_DATA_HOME/outflank)");
    CHECK(run.out == "games.db\n1 added, 0 already there, 2 in all\n");
}

TEST_CASE("db positions gives boards for solve, within a range of scores") {
    const Run run = shell(R"(
        outflank match --player sirius,depth=1 --player vega --games 12 --openings random:8 --seed 1 --out m.ggf > /dev/null
        outflank db import m.ggf > /dev/null
        outflank db positions --empties 8 | outflank solve | awk '$2 >= -20 && $2 <= 20 { print $1, $2 }' > within
        outflank db positions --empties 8 --scores -20..20 | outflank solve | cut -d ' ' -f 1,2 | cmp - within
        wc -l < within; outflank db positions --empties 8 --count 5 | wc -l)");
    const std::vector<std::string> lines = lines_of(run.out);
    REQUIRE(lines.size() == 2);
    CHECK((std::stoi(lines[0]) > 0 && std::stoi(lines[0]) < 12));
    CHECK(lines[1] == "5");
}

TEST_CASE("an import that dies in mid-write leaves the database as it was, and can be run again") {
    // The limit on a file's size kills the process, or fails its write, once the commit is under way.
    const Run run = shell(R"(
        outflank db import - --database d
        outflank match --player random --player random --games 200 --seed 1 --out m.ggf > /dev/null
        (ulimit -c 0 -f 200; outflank db import m.ggf --database d) 2> /dev/null || echo failed
        outflank db show --database d | head -n 1
        outflank db import m.ggf --database d)",
                          three_games);
    CHECK(run.out ==
          "3 added, 0 already there, 3 in all\nfailed\n3 games\n200 added, 0 already there, 203 in all\n");
}

TEST_CASE("an imitator opens by the frequencies of the database, or as one player does") {
    std::string games = "black,white,date,moves\nAnn,Cy,2020,f5f4\n";
    for (int i = 0; i < 3; ++i) games += fmt::format("Cy,Ben,{},c4e3\n", 2020 + i);
    const Run run = shell(R"(
        outflank db import - > /dev/null
        replies() { for _ in $(seq 200); do printf 'setboard f5\ngenmove w\n'; done | outflank --seed 1 --depth 1 --hash 1 "$@"; }
        replies --imitate all | grep -c F4; replies --imitate all | grep -c 'F4\|D6'; replies --imitate cy | grep -c F4
        echo genmove b | outflank --imitate all --database missing)",
                          games);
    const std::vector<std::string> lines = lines_of(run.out);
    REQUIRE(lines.size() >= 4);
    CHECK((std::stoi(lines[0]) > 30 && std::stoi(lines[0]) < 70));
    CHECK((lines[1] == "200" && lines[2] == "200"));
    CHECK((lines[3].starts_with("? ") && has(lines[3], "no game database")));
}

}  // namespace
}  // namespace outflank::test
