#include "tests/program/match/matches.hpp"

namespace outflank::test {
namespace {

TEST_CASE("an engine that never starts is an error with its cause, and loses no game") {
    const std::string match =
        "trap '[ ! -s m ] && [ ! -s report ] || exit 9' EXIT; outflank match --out m > report --player vega "
        "--player random --player ";
    check_refused(match + "command=/bin/false", 1, "false does not start: it exited with status 1");
    check_refused(match + "command=true,protocol=nboard --concurrency 3", 1,
                  "true does not start: it exited with status 0");
    check_refused(match + "'command=sleep 100' --timeout 0.1", 1, "sleep does not start: no answer in");
    check_refused(match + "'command=cat absent'", 1, "absent: No such file");
    check_refused(match + "command=./absent", 1, "cannot run ./absent");
}

TEST_CASE("a run of crashes stops the match, which keeps and reports its games") {
    const std::string match = "outflank match --player random --games 8 --player ";
    const Run run = shell(match + "'command=mock_engine crash' --out m; echo $? $(wc -l < m)");
    CHECK(has(run.err, "mock_engine has crashed or hung in 5 games in a row"));
    CHECK(has(run.out, "forfeited 5 by crash"));
    CHECK(run.out.ends_with("\n1 5\n"));
    CHECK(has(output_of(match + "'command=mock_engine crash' --max-crashes 0"), "forfeited 8 by crash"));
    CHECK(has(output_of(match + "'command=mock_engine resign'"), "forfeited 8 by resignation"));

    // Each process of this one plays a whole game before it dies in the next.
    CHECK(has(output_of("echo \"sed -u '/clear_board/{x;s/^/x/;/xx/Q;x}' | mock_engine\" > engine\n" + match +
                        "'command=sh engine' --max-crashes 2"),
              "forfeited 4 by crash"));
}

}  // namespace
}  // namespace outflank::test
