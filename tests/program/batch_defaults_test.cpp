#include "engine/base/parallel.hpp"
#include "engine/book/book_file.hpp"
#include "tests/program/match/matches.hpp"

/// What `hint`, `solve`, `serve`, `match` and `evolve` do when they are given no unusual flag.
namespace outflank::test {
namespace {

/// Starts `command`, which must be a server, and defines `get TARGET`. The script ends by stopping it.
std::string with_server(std::string_view command, std::string_view script) {
    return output_of(fmt::format(R"sh({} --port 0 > listening & server=$!
        trap 'kill $server' EXIT; wait_until '[ -s listening ]'
        get() (exec 3<> "/dev/tcp/127.0.0.1/$(sed 's/.*://' listening)"
            printf 'GET %s HTTP/1.0\r\nHost: localhost\r\n\r\n' "$1" >&3; cat <&3)
        {})sh",
                                 command, script));
}

TEST_CASE("a server has a worker for each core that it may use, and they share the table") {
    const std::string workers = "get /metrics | grep ^outflank_workers";
    CHECK(with_server("outflank serve", workers) == fmt::format("outflank_workers {}\n", core_count()));
    CHECK(with_server("echo 'threads = 1' > c; outflank serve --config c", workers) ==
          "outflank_workers 1\n");
    CHECK(with_server("taskset -c $(taskset -cp $$ | sed 's/.*[ ,-]//') outflank serve", workers) ==
          "outflank_workers 1\n");
    CHECK(has(with_server("outflank serve --hash 1024", "get '/v1/hint?hash=1025'"),
              fmt::format("more than the {} that", 1024 / core_count())));
}

TEST_CASE("a failure inside the server is a 500 with its cause") {
    // A book of this size is read in blocks, so its damage is found only by a request. Any real board sorts
    // after all of these, and is looked for in the last block.
    std::vector<BookEntry> entries(most_entries_read_whole + 1);
    for (std::size_t i = 0; i < entries.size(); ++i) entries[i].board = {.player = i + 1, .opponent = 0};
    const Scratch scratch;
    BookFile(std::move(entries)).save(scratch.path("book"));
    std::string book = read_file(scratch.path("book"));
    book.back() ^= 1;
    const std::string out =
        with_server(fmt::format("outflank serve --book '{}'", scratch.write("book", book)),
                    "get '/v1/hint?depth=1&position=f5d6'; get /metrics");
    CHECK(out.starts_with("HTTP/1.0 500 "));
    CHECK(has(out, "damaged"));
    CHECK_FALSE(has(out, "Retry-After"));
    CHECK(has(out, R"(outcome="failed"} 1)"));
}

TEST_CASE("solve and a stream of hints start a thread for each core") {
    for (const std::string_view job : {"solve", "hint --depth 50 --book off"}) {
        // Each job is counted once it has used half a second of processor time.
        const std::vector<std::string> threads = lines_of(output_of(fmt::format(R"sh(yes f5d6 | head -n {} > p
            for flags in '--threads 1' ''; do
                outflank {} p $flags > /dev/null &
                wait_until '(($(cut -d " " -f 14 /proc/$!/stat) >= 50))'
                ls /proc/$!/task | wc -l; kill -9 $!
            done)sh",
                                                                                core_count(), job)));
        CHECK(std::stoi(threads.at(1)) - std::stoi(threads.at(0)) >= core_count() - 1);
    }
}

TEST_CASE("solve says at once that a position is too deep, unless it has a limit") {
    const std::string out = output_of(R"sh(outflank solve --position f5 > /dev/null 2> said &
        wait_until '[ -s said ]'; kill -9 $!; cat said)sh");
    CHECK(has(out, "with 59 empty squares, this position is too deep to solve"));
    CHECK_FALSE(has(shell("outflank solve --position f5 --nodes 1000").err, "too deep"));
    CHECK_FALSE(has(shell("outflank solve", example_moves.substr(0, 100)).err, "too deep"));
}

TEST_CASE("at a terminal, the progress of a solve goes on within an iteration" *
          doctest::skip(!std::filesystem::exists("/usr/bin/script"))) {
    // It waits for three lines about one iteration. Those differ only in their nodes and seconds.
    CHECK(shell(R"sh(script -qfec 'echo $$ > pid; exec outflank solve --position f5' screen > /dev/null &
        wait_until 'grep -so "at depth [0-9]*[^,]*," screen | uniq -c | grep -qv "^ *[12] "'
        kill -9 $(cat pid); wait)sh")
              .status == 0);
}

TEST_CASE("flags and settings that a command would ignore are refused") {
    check_refused("outflank solve --noise 30 --ponder on", 2, "noise");
    check_refused("outflank evolve --out run --opponent master,clock=5", 2, "without a clock");
    check_refused("outflank hint --merge a --depth 3", 2, "--merge does not use --depth");
    check_refused("outflank match --merge a --games 3", 2, "--merge does not use --games");
    check_refused("outflank match --player vega,human=white --player vega", 2, "does not use human");
    check_refused("echo f5 | outflank hint --depth 1 --shard 1/1 --out a; outflank hint --merge a --json", 1,
                  "hold text");
}

TEST_CASE("an evolution's opponent has the noise of its level") {
    const auto result = [](std::string_view opponent) {
        return output_of(
            fmt::format("outflank evolve --population 4 --games 2 --judging-games 20 --generations 1 "
                        "--seed 1 --out run --opponent {}",
                        opponent));
    };
    CHECK(result("level=1") != result("level=1,noise=0"));
}

TEST_CASE("a level in the settings file does not weaken hint") {
    const std::string hint = "outflank hint --position f5d6c3d3c4f4f6f3e6e7d7g6g5c5c6h6 --nodes 5000";
    CHECK(output_of("printf 'level = 4\\nstrategy = ab-diff\\n' > c; " + hint + " --config c") ==
          output_of(hint));
}

TEST_CASE("a closed pipe cuts short no file of a match, a shard or an evolution") {
    CHECK(output_of(R"sh(set -o pipefail
        outflank match --player vega --player random --games 2000 --progress 2 --out m 2>&1 | head -n 1 > /dev/null
        wc -l < m
        printf 'f5f5\nf5\n' > p; outflank hint p --depth 8 --book off --shard 1/1 --out a 2>&1 | true || true; tail -n 1 a
        outflank evolve --population 4 --games 2 --generations 2 --out run 2>&1 | true; ls run/best.txt)sh") ==
          "2000\nend\nrun/best.txt\n");
}

TEST_CASE(
    "a match or a shard replaces a file of other games only with --force, and only once it has a result") {
    const std::string start = "echo f5d6 > games; echo f5 > p\n";
    const std::string match = "outflank match --player vega --games 2 --out games --player ";
    const std::string shard = "outflank hint p --depth 1 --shard 1/1 --out games";
    for (const std::string& command : {match + "random", shard}) {
        check_refused(start + command, 1, "--force");
        CHECK(output_of(fmt::format("{}{} --force > /dev/null; grep -c ^f5d6 games || true", start,
                                    command)) == "0\n");
    }
    CHECK(shell(start + match + "command=false --force; cat games").out == "f5d6\n");
    check_refused(start + match + "random --force --resume", 2, "--force");
}

TEST_CASE("killing the referee ends an engine that stands behind a script") {
    for (const std::string_view kill : {"-KILL $!", "-KILL -- -$!", "-HUP $!", "-INT $!"}) {
        CAPTURE(kill);
        // The engine never reads its input, so it does not notice that the referee has gone.
        CHECK(shell(fmt::format(R"sh(echo 'sleep 900 & echo $! > engine; wait' > script
            set -m; outflank match --player 'command=sh script' --player random --timeout 900 &
            wait_until '[ -s engine ]'; kill {}; wait
            wait_until '! grep -qs "State:.[^Z]" /proc/$(cat engine)/status')sh",
                                kill))
                  .status == 0);
    }
}

}  // namespace
}  // namespace outflank::test
