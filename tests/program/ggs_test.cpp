#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

constexpr std::string_view ggs_flags = "--login alice --password-file pw --depth 2 --book off";

/// The client is only ever run where it can reach nothing but the test's own server.
bool lacks_private_network() {
    static const bool lacks = shell("unshare -rn /usr/bin/python3 -c ''").status != 0;
    return lacks;
}

/// The password is saved as Notepad would.
Run against_dialogue(std::string_view dialogue, std::string_view flags, std::string_view afterwards = "",
                     std::string_view before = "") {
    return shell(fmt::format("cat > dialogue; printf '\\xef\\xbb\\xbfopen sesame\\r\\n' > pw; {}\n"
                             "unshare -rn /usr/bin/python3 '{}' dialogue {} {}; status=$?\n{}\nexit $status",
                             before, project_file("tests/program/ggs_server.py").string(), ggs_flags, flags,
                             afterwards),
                 dialogue);
}

TEST_CASE("ggs connects again over a socket, resumes its game, saves it, and logs no password" *
          doctest::test_suite("ggs") * doctest::skip(lacks_private_network())) {
    const Run run =
        against_dialogue(read_file(project_file("tests/data/ggs/resumed.txt")),
                         "--offer 8 --clock 1:00 --opponent bob --matches 1 --log log",
                         "grep -o 'RE.[^]]*' ggs.ggf; outflank convert ggs.ggf --to moves | wc -l; cat log");
    CHECK(run.err == "");
    CHECK(run.status == 0);
    CHECK(has(run.out, "; trying again in 1 s\nLogged in as alice\n"));
    CHECK(has(run.out, "Match .4: +4.00 against bob\nRE[?\nRE[+4.000\n2\n"));
    CHECK(has(run.out, "< tell /os ask .17\n"));
    CHECK_FALSE(has(run.out, "sesame"));
}

TEST_CASE("ggs saves the game when it is interrupted, and prints one that it cannot save" *
          doctest::test_suite("ggs") * doctest::skip(lacks_private_network())) {
    const std::string whole = read_file(project_file("tests/data/ggs/resumed.txt"));
    const std::string dialogue = whole.substr(0, whole.find("\n!")) + "\n^\n< quit\n";
    const std::string flags = "--offer 8 --clock 1:00 --opponent bob";
    const Run run = against_dialogue(dialogue, flags, "cat ggs.ggf");
    CHECK(run.status == 130);
    CHECK(has(run.out, "RE[?]"));
    const Run full = against_dialogue(dialogue, flags, "", "ln -s /dev/full ggs.ggf");
    CHECK(full.status == 1);
    CHECK(has(full.err, "This game was not saved:\n(;GM[Othello]"));
}

TEST_CASE("ggs gives up on a wrong password, and on a server that is not there" * doctest::test_suite("ggs") *
          doctest::skip(lacks_private_network())) {
    const Run wrong = against_dialogue(
        "> : Enter login\n< alice\n> : Enter your password.\n< (the password)\n> : ERR Password is "
        "incorrect.\n",
        "");
    CHECK(wrong.status == 1);
    CHECK(wrong.err == "outflank: the server refused the login alice: Password is incorrect.\n");
    const Run absent =
        shell(fmt::format("echo x > pw; unshare -rn outflank ggs --host 127.0.0.1 {}", ggs_flags));
    CHECK(absent.status == 1);
    CHECK(has(absent.err, "cannot connect to 127.0.0.1, port 5000"));
}

TEST_CASE("ggs has no default host, and refuses bad flags and files before it connects" *
          doctest::test_suite("ggs") * doctest::skip(lacks_private_network())) {
    const std::string usual = "--host 127.0.0.1 --login alice --password-file pw ";
    const std::vector<std::tuple<std::string, int, std::string>> refusals{
        {"--login alice --password-file pw", 2, "--host"},
        {"--host '' --login alice --password-file pw", 2, "--host"},
        {"--host 127.0.0.1 --login 'a b' --password-file pw", 2, "--login"},
        {"--host 127.0.0.1 --login alice --password-file empty", 1, "holds no password"},
        {"--host 127.0.0.1 --login alice --password-file two", 1, "on one line"},
        {usual + "--types 8,10", 2, "'10'"},
        {usual + "--offer 8r20", 2, "--offer"},
        {usual + "--offer 8 --clock 5", 2, "minutes and seconds"},
        {usual + "--min-time 45:00", 2, "above --max-time"},
        {usual + "--opponent alice", 2, "another user"},
        {usual + "--out games.pgn", 2, ".ggf"},
        {usual + "--out missing/games.ggf", 1, "missing"},
        {usual + "--log ./ggs.ggf", 2, "the same file"},
        {usual + "--log pw", 1, "pw"}};
    for (const auto& [flags, status, cause] : refusals) {
        const Run run =
            shell("echo sesame > pw; cat pw pw > two; : > empty; unshare -rn outflank ggs " + flags);
        CHECK_MESSAGE(run.status == status, run.err);
        CHECK_MESSAGE(has(run.err, cause), run.err);
        CHECK_FALSE(has(run.err, "sesame"));
        CHECK_FALSE(has(run.err, "cannot connect"));
    }
}

}  // namespace
}  // namespace outflank::test
