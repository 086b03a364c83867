#include "engine/book/repertoire.hpp"

#include "engine/records/transcript.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

TEST_CASE("a game that reaches a line of the repertoire by another order of moves has not left it") {
    CHECK_FALSE(last_departure(Repertoire("Tiger"), parse_position("f5d6c4d3c3")));
}

TEST_CASE("a repertoire may be games in any format, and a misspelt name among names is refused") {
    CHECK(Repertoire("[Event \"?\"]\n\n1. f5 d6 *\n").text() == "f5d6\n");
    CHECK(Repertoire("# mine\n tiger ; main\n\nF5 F6\n").text() == "f5d6c3d3c4\nf5f6\n");
    CHECK_THROWS_WITH(Repertoire{"Tiger\nTigre\n"}, Contains("line 2"));
    CHECK_THROWS_WITH(Repertoire{"Tigre\n"}, Contains("no game"));
}

}  // namespace
}  // namespace outflank::test
