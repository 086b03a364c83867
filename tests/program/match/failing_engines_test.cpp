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

}  // namespace
}  // namespace outflank::test
