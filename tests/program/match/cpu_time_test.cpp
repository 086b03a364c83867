#include "tests/program/match/matches.hpp"

namespace outflank::test {
namespace {

TEST_CASE("an engine behind a script is charged its CPU time, whether it runs throughout or for one move") {
    for (const std::string_view script : {"mock_engine busy; true",
                                          R"(while read -r line; do
                 case $line in genmove*) [ -e once ] || printf 'genmove %s\n' b w b | mock_engine busy once > /dev/null;; esac
                 echo "$line"
             done | mock_engine)"}) {
        const std::string out = output_of(
            fmt::format("cat > engine <<'END'\n{}\nEND\n"
                        "outflank match --player 'command=sh engine' --player random --games 1 --json",
                        script));
        const std::string_view key = R"("cpu_seconds":[)";
        CHECK_MESSAGE(std::stod(out.substr(out.find(key) + key.size())) > 0.12, out);
    }
}

}  // namespace
}  // namespace outflank::test
