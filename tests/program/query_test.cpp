#include <nlohmann/json.hpp>

#include "protocol/transport/child_process.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

nlohmann::json json_line(const Run& run, std::size_t number) {
    return nlohmann::json::parse(lines_of(run.out).at(number));
}

void check_problems(const std::string& command, std::size_t problems) {
    const Run run =
        shell(fmt::format("data='{}'; {} --json --threads 2", shared_file("endgame").string(), command));
    CHECK(run.err == "");
    CHECK(run.status == 0);
    REQUIRE(lines_of(run.out).size() == problems);
    CHECK_FALSE(has(run.out, "estimate"));
}

TEST_CASE("a stream is answered line by line, and a bad line does not stop the rest") {
    const Run run =
        shell("outflank hint --json --depth 2 --moves 2",
              fmt::format("f5 ; note\n\n% comment\nd3d4\n{}\n{}\n", forced_pass_game, example_moves));
    CHECK(run.status == 1);
    CHECK(json_line(run, 0).at("moves").size() == 2);
    CHECK(lines_of(run.out).at(1) == R"({"line":4,"error":"move 2, d4: the square is occupied"})");
    CHECK(json_line(run, 2).at("moves").at(0).at("pv").at(0) == "pass");
    CHECK(json_line(run, 3).at("score") == 6);
    CHECK(json_line(run, 3).at("moves").empty());
}

TEST_CASE("a line is answered before the next arrives") {
    ChildProcess engine({.words = {program_under_test().string(), "hint", "--no-config", "--book", "off",
                                   "--depth", "2", "--threads", "2"}},
                        {});
    const Deadline deadline = std::chrono::steady_clock::now() + Seconds{60};
    for (const char* position : {"f5\n", "f5d6\n"}) {
        std::string answer;
        REQUIRE(engine.write(position, deadline) == ChildProcess::Status::ok);
        REQUIRE(engine.read_line(answer, deadline) == ChildProcess::Status::ok);
        CHECK(has(answer, "estimate 2"));
    }
}

TEST_CASE("a stream spread over threads gives the same lines in the same order") {
    std::string positions;
    for (std::size_t plies = 60; plies > 0; --plies)
        positions += fmt::format("{}\n", example_moves.substr(0, 2 * plies));
    const Run alone = shell("outflank hint --depth 6 --threads 1", positions);
    CHECK(lines_of(alone.out).size() == 60);
    CHECK(shell("outflank hint --depth 6 --threads 4", positions).out == alone.out);
    CHECK(shell("outflank hint --depth 6", positions).out == alone.out);
}

TEST_CASE("solve checks the answers that a problem carries") {
    const std::string board = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";
    CHECK(shell(fmt::format("outflank solve --position '{}'", board)).out.starts_with("g7 32 exact 15 g7 "));
    CHECK(shell("outflank solve --moves all", board + "; G7:+32; B2:+28;").status == 0);
    CHECK(shell("outflank solve --moves all", board + "; G7:+32; B2:+26;").status == 1);
    CHECK(shell("outflank solve --wld", board + "; +2").status == 0);
    CHECK(has(shell("outflank solve", board + "; +30").err, "line 1: g7 scores 32, and the file says 30"));
}

TEST_CASE("Ctrl-C makes a solve report its estimate, even if the signal comes twice") {
    // The answer to the first line shows that the program is listening, and has the second in hand.
    const Run run = shell(fmt::format(R"sh(
        printf '{}\nf5\n' > positions
        outflank solve positions > answers &
        wait_until 'test -s answers'
        sleep 1
        kill -INT $!; kill -TERM $!; wait $!
        status=$?; cat answers; exit $status)sh",
                                      example_moves));
    CHECK(run.status == 130);
    CHECK(has(run.out, " estimate "));
}

TEST_CASE("bad usage is 2, bad input is 1, and every help has an example") {
    for (const char* arguments :
         {"nonsense", "--depth 0", "--nonsense", "perft", "hint a b", "match --player vega", "train"}) {
        CHECK_MESSAGE(shell(fmt::format("outflank {}", arguments)).status == 2, arguments);
    }
    for (const char* arguments : {"hint absent", "--config absent", "--weights absent",
                                  "hint --position f5f5", "perft 1 > /dev/full"}) {
        CHECK_MESSAGE(shell(fmt::format("outflank {}", arguments)).status == 1, arguments);
    }
    for (const char* name : {"", "hint", "solve", "match", "train", "train fit", "analyze", "convert", "play",
                             "book", "book build", "book deepen", "evolve", "perft", "bench"}) {
        CHECK(has(shell(fmt::format("outflank {} --help", name)).out, "Example:"));
    }
    CHECK(shell("outflank perft 5").out.ends_with(" 1396\n"));
    CHECK(has(shell("outflank --version").out, vector_path));
}

TEST_CASE("bench searches the tree that it always has" * doctest::test_suite("slow")) {
    // Only a deliberate change to the search or the weights may change this number.
    CHECK(shell("outflank bench | awk '$1 == \"total\" { print $2 }'").out == "9371914\n");
}

TEST_CASE("endings of our own with 20 to 22 empties get the scores that Edax gives" *
          doctest::test_suite("slow")) {
    const Run run = shell("outflank solve --threads 2 --one-at-a-time | cut -d ' ' -f 2-4",
                          "e6f6f5f4g4e7f7h4e3g5g6f8h5h6f3d3h3h2c4d2g3e2f2f1c3c2d1d7c1d6e1c6g1b4e8d8g8b2c8c7\n"
                          "d3e3f3c5e6d2b6f7e7f4f5g3d6g5e2f1g4f6h6h4g6h5h3f2h7c3e8f8g8d7c4d8c8c7b8c6b5b4a3\n"
                          "d3c5f6f3b5c2e3d6c4f4c3d2c6f5e2b3d1c1g4b6g6a4e6b4d7f1e1e7e8f7c7f8d8c8b2f2g5g3\n");
    CHECK(run.out == "6 exact 20\n-24 exact 21\n4 exact 22\n");
}

TEST_CASE("FFO 1-19, every move" * doctest::test_suite("shared") * doctest::skip(lacks_shared_data())) {
    check_problems("outflank solve $data/fforum-1-19.obf --moves all", 19);
}

TEST_CASE("FFO 20-44" * doctest::test_suite("shared-slow") * doctest::skip(lacks_shared_data())) {
    check_problems("outflank solve $data/fforum-20-39.obf", 20);
    check_problems("head -5 $data/fforum-40-59.obf | outflank solve --one-at-a-time", 5);
}

}  // namespace
}  // namespace outflank::test
