#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

TEST_CASE("a first line that starts with a brace selects JSON, and every line is answered before the end") {
    const Run run = shell("outflank --depth 6 --threads 2 --book off | sort",
                          "\xef\xbb\xbf\r\n {\"id\":1}\r\n\r\ngenmove black\n{\"id\":2,\"op\":\"move\"}");
    const std::vector<std::string> replies = lines_of(run.out);
    REQUIRE(replies.size() == 3);
    CHECK(replies[0].starts_with(R"({"error":"the request is not JSON)"));
    CHECK((replies[1].starts_with(R"({"id":1,"board")") && has(replies[1], R"("depth":6)")));
    CHECK(replies[2].starts_with(R"({"id":2,"move")"));
    CHECK(has(shell("outflank --protocol json", "name\n").out, "not JSON"));
}

TEST_CASE("a request gives what the subcommand of the same name does") {
    const std::string position(example_moves.substr(0, 92));
    for (const char* op : {"hint", "solve", "analyze"}) {
        constexpr std::string_view plain = R"( | sed -E 's/"line":1,|,"seconds":[0-9.]+//g')";
        const Run by_request = shell(fmt::format("outflank --depth 3{}", plain),
                                     fmt::format(R"({{"op":"{}","position":"{}"}})", op, position));
        CHECK(has(by_request.out, "\"pv\""));
        const char* limit = op == std::string_view("solve") ? "--threads 1" : "--depth 3";
        CHECK(by_request.out ==
              shell(fmt::format("outflank {} - --json {}{}", op, limit, plain), position).out);
    }
}

TEST_CASE("cancel reaches a search that would never end, and too long a line is only refused") {
    const Run run = shell("outflank", fmt::format("{{\"id\":1,\"op\":\"solve\"}}\n{:x>2000000}\n{}\n", "",
                                                  R"({"op":"cancel","target":1})"));
    CHECK(run.status == 0);
    for (const char* part : {"at most 1048576 bytes", R"({"cancelled":true})", R"("stopped":true})"})
        CHECK(has(run.out, part));
}

TEST_CASE("a reply that cannot be written is an error") {
    const Run run = shell("outflank --depth 1 > /dev/full", "{}\n");
    CHECK(run.status == 1);
    CHECK(has(run.err, "cannot write the output"));
}

TEST_CASE("serve names its port, outlives that pipe, and answers its request at SIGTERM") {
    const Run run = shell(R"sh(
        printf '\xef\xbb\xbfsecret\r\n' > token
        mkfifo pipe
        outflank serve --port 0 --token-file token > pipe &
        read -r listening < pipe
        echo "${listening%:*}"
        outflank serve --port "${listening##*:}" 2>&1 | cut -d : -f 2
        ask() { printf 'GET %s HTTP/1.0\r\nHost: localhost\r\nAuthorization: Bearer secret\r\n\r\n' "$1"; }
        exec 3<> "/dev/tcp/127.0.0.1/${listening##*:}"
        ask /v1/solve >&3
        is_running() (exec 4<> "/dev/tcp/127.0.0.1/${listening##*:}"; ask /metrics >&4; grep -q 'running 1' <&4)
        wait_until 'is_running || ! kill -0 $!'
        kill $!
        grep -o '"stopped":true' <&3
        exec 3<&-
        wait $!)sh");
    CHECK(run.out == "listening on http://127.0.0.1\n cannot listen on http\n\"stopped\":true\n");
    CHECK(run.status == 0);
}

TEST_CASE("serve refuses to start without what it needs") {
    for (const auto& each :
         std::vector<std::pair<const char*, const char*>>{{"--host 0.0.0.0", "needs --token-file"},
                                                          {"--host engine", "not an IP address"},
                                                          {"--token-file /dev/null", "holds no token"},
                                                          {"--allow-origin page.test", "not an origin"}}) {
        const Run run = shell(fmt::format("timeout 60 outflank serve --port 0 {}", each.first));
        CHECK((run.status == 1 || run.status == 2));
        CHECK(has(run.err, each.second));
    }
}

TEST_CASE("start and the names of openings are positions in every command that takes one") {
    const auto boards = [](std::string_view command, std::string_view input) {
        return shell(fmt::format("{} --json --depth 1 | cut -d '\"' -f 6", command), input).out;
    };
    const std::string start = boards("outflank hint --position ''", "");
    const std::string tiger = boards("outflank hint --position f5d6c3d3c4", "");
    REQUIRE(start != tiger);
    CHECK(boards("outflank hint --position TIGER", "") == tiger);
    CHECK(boards("outflank hint", "Tiger ; a comment\nf5d6c3d3c4\nstartpos\n") == tiger + tiger + start);
    CHECK(boards("cat > f; outflank hint f", "start\nf5d6c3d3c4\ntiger\n") == start + tiger + tiger);
    CHECK(shell("outflank perft 1 --position Diagonal").out == shell("outflank perft 1 --position f5f6").out);
    CHECK(shell("outflank convert - --to moves", "Tiger\nRose-Bill\n").out ==
          "f5d6c3d3c4\nf5d6c3d3c4f4c5b3c2\n");
}

TEST_CASE("in a file, the name of an opening above a game is still its title") {
    const std::string_view titled = "Tiger\nf5d6c3d3c4\n\nRose\nf5f6e6f4\n";
    CHECK(shell("outflank convert - --to moves", titled).out == "f5d6c3d3c4\nf5f6e6f4\n");
    CHECK(lines_of(shell("cat > f; outflank hint f --depth 1", titled).out).size() == 2);
}

}  // namespace
}  // namespace outflank::test
