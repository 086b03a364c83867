#include "engine/base/suggestion.hpp"

#include <doctest/doctest.h>

namespace outflank::test {
namespace {

TEST_CASE("a slip or an abbreviation suggests the nearest name, and anything else suggests none") {
    const std::vector<std::string> names{"hash", "hint", "depth", "analyze", "move-time", "moves"};
    for (const char* typed : {"dept", "depht", "deepth", "DEPTH", "dapth"})
        CHECK(suggest_name(typed, names) == "; did you mean 'depth'?");
    CHECK(suggest_name("movetime", names) == "; did you mean 'move-time'?");
    CHECK(suggest_name("move", names) == "; did you mean 'moves'?");
    CHECK(suggest_name("ana", names) == "; did you mean 'analyze'?");
    for (const char* typed : {"", "h", "help", "frobnicate"}) CHECK(suggest_name(typed, names).empty());
}

}  // namespace
}  // namespace outflank::test
