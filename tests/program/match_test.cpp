#include <nlohmann/json.hpp>

#include "engine/records/game_file.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

/// The pairings of a JSON report, without the times, which vary.
std::vector<nlohmann::json> pairings_of(const std::string& command) {
    const Run run = shell(command + " --json");
    INFO(run.err);
    REQUIRE(run.status == 0);
    std::vector<nlohmann::json> pairings;
    for (const std::string& line : lines_of(run.out)) {
        pairings.push_back(nlohmann::json::parse(line));
        pairings.back().erase("cpu_seconds");
    }
    return pairings;
}

bool lacks_grhino() {
    return !std::filesystem::exists("/usr/games/gtp-rhino");
}

TEST_CASE("a match comes out the same at any concurrency, resumed, and summed over shards") {
    const std::string match =
        "outflank match --player master,nodes=300 --player sirius --player random --games 9 --seed 5 "
        "--openings random:4 --solve-empties 8";
    const auto expected = pairings_of(match);
    REQUIRE(expected.size() == 3);
    CHECK(expected[0].at("games") == 9);
    CHECK(pairings_of(match + " --concurrency 4") == expected);
    CHECK(pairings_of(fmt::format("for i in 1 2 3; do {} --shard $i/3 --out $i.ggf > /dev/null; "
                                  "done\noutflank match --merge 3.ggf 1.ggf 2.ggf",
                                  match)) == expected);
    // Seven games, and the torn start of an eighth.
    CHECK(pairings_of(fmt::format(
              "{0} --out all > /dev/null; head -7 all > m; sed -n 8p all | head -c 90 >> m\n"
              "{0} --out m --resume > /dev/null; [ $(wc -l < m) = 27 ] && outflank match --merge m",
              match)) == expected);
}

TEST_CASE("a match file is never overwritten, mixed with another match, or merged wrongly") {
    const std::string first = "outflank match --player vega --player capella --games 4 --out m > /dev/null\n";
    CHECK(has(shell(first + first).err, "--resume"));
    CHECK(has(shell(first + "outflank match --player vega --player sirius --out m --resume").err,
              "other players"));
    CHECK(has(shell(first + "outflank match --merge m m").err, "twice"));
    CHECK(has(shell(first + "head -3 m > part; outflank match --merge part").err, "1 games are missing"));
}

TEST_CASE(
    "each opening is played with both colours, and the file has the games with their scores and times") {
    const Scratch scratch;
    const Run run = shell(fmt::format(
        "outflank match --player master,depth=1,name=A --player vega,name=B --games 4 --openings {} --out {}",
        scratch.write("openings", "f5d6\nd3c3\n"), scratch.path("m.ggf")));
    CHECK(has(run.out, "A against B: 4 games"));
    const std::vector<Game> games = load_games(scratch.path("m.ggf"));
    REQUIRE(games.size() == 4);
    for (std::size_t i = 0; i < games.size(); ++i) {
        CHECK(to_string(games[i].plies()[0].move) == (i < 2 ? "f5" : "d3"));
        CHECK(games[i].info.names.black == (i % 2 == 0 ? "A" : "B"));
        CHECK(games[i].info.result == games[i].position().result().value);
    }
    CHECK((games[0].plies()[2].score && games[0].plies()[2].time));
}

TEST_CASE("a gauntlet has fewer pairings, and an SPRT stops") {
    CHECK(pairings_of("outflank match --player vega --player random --player capella --player max-diff "
                      "--gauntlet --games 2")
              .size() == 3);
    const std::string test = "outflank match --player vega --player capella --sprt 0,50 --seed 1";
    CHECK(pairings_of(test).at(0).at("sprt").at("accepted") == "H1");
    CHECK(pairings_of(test + " --concurrency 3") == pairings_of(test));
}

TEST_CASE("each fault loses its game with its own reason, and the engine is restarted") {
    const std::vector<std::array<std::string, 3>> faults{
        {"crash", "crash", ""},        {"hang", "hang", "--timeout 2"}, {"flood", "flood", ""},
        {"endless-line", "flood", ""}, {"illegal", "illegal-move", ""}, {"garbage", "illegal-move", ""},
        {"slow", "time", "--clock 1"}, {"refuse", "protocol", ""},      {"resign", "resignation", ""}};
    for (const auto& [behaviour, reason, flags] : faults) {
        const std::string name = behaviour;
        INFO(name);
        const auto pairing =
            pairings_of(
                fmt::format(
                    "outflank match --player 'command=mock_engine {} once' --player random --games 2 {}",
                    behaviour, flags))
                .at(0);
        CHECK(pairing.at("games") == 2);
        CHECK(pairing.at("faults") == nlohmann::json::parse(fmt::format(R"([{{"{}":1}},{{}}])", reason)));
    }
}

TEST_CASE("Ctrl-C and a kill lose no finished game and leave no child") {
    for (const char* signal : {"INT", "KILL"}) {
        // The engine notes its process number, plays one game, crashes, and hangs when it is restarted.
        const Run run = shell(fmt::format(R"(
            printf '#!/bin/sh\n[ -e once ] || exec mock_engine crash once\necho $$ > child; exec sleep 300\n' > engine; chmod +x engine
            set -m; outflank match --player command=./engine --player random --timeout 200 --out m &
            wait_until '[ -s child ]'
            kill -{} $!; wait
            for i in $(seq 200); do grep -qs 'State:.[^Z]' /proc/$(cat child)/status || {{ echo gone $(wc -l < m); exit; }}; sleep 0.05; done)",
                                          signal));
        CHECK(run.out.ends_with("gone 1\n"));
        CHECK(has(run.out, "1 games") == (signal == std::string_view("INT")));
    }
}

TEST_CASE("Outflank plays the same games from outside, over either protocol, as from inside") {
    const std::string match =
        "outflank match --games 6 --seed 2 --openings random:20 --player vega --player name=A,depth=3,";
    const auto inside = pairings_of(match + "strategy=ab-diff");
    CHECK(pairings_of(match + "'command=outflank --strategy ab-diff'") == inside);
    CHECK(pairings_of(match + "'command=outflank,protocol=nboard,init=set strategy ab-diff'") == inside);
}

TEST_CASE("master beats the strongest bot, which beats the others") {
    const auto pairings = pairings_of(
        "outflank match --player master,depth=2 --player sirius --player vega --player capella --games 100 "
        "--seed 1 --openings random:4");
    for (const nlohmann::json& pairing : pairings) CHECK(pairing.at("score").get<double>() > 0.7);
}

TEST_CASE("a match against GRhino has no protocol error" * doctest::test_suite("grhino") *
          doctest::skip(lacks_grhino())) {
    const auto pairing = pairings_of(
                             "outflank match --player master,depth=4 --player 'command=gtp-rhino -b 0 -m 2 "
                             "-w 8 -e 8' --games 10 --openings random:6")
                             .at(0);
    CHECK(pairing.at("games") == 10);
    CHECK(pairing.at("forfeits") == nlohmann::json::parse("[0,0]"));
}

}  // namespace
}  // namespace outflank::test
