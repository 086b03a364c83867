#include "engine/records/csv.hpp"

#include <doctest/doctest.h>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"

namespace outflank {
namespace {

std::string cells_of_row(const std::string& text, char separator = ',') {
    return join(split_csv_row(text, separator, []() -> std::string { throw Error("no more lines"); }), "|");
}

TEST_CASE("a row of CSV keeps its empty cells, and loses the spaces around the others") {
    CHECK(cells_of_row(",a , b,,") == "|a|b||");
    CHECK(cells_of_row("a,b\t\tc", '\t') == "a,b||c");
    CHECK(split_csv_row("  ", ',', {}).empty());
}

TEST_CASE("a quoted cell of CSV may hold separators, quotes and line breaks") {
    CHECK(cells_of_row(R"("a,b", "c" ,"")") == "a,b|c|");
    CHECK(cells_of_row(R"("say ""a"", then","""")") == R"(say "a", then|")");
    CHECK(cells_of_row(R"("Al "Ace" Li",5" disc)") == R"(Al "Ace" Li|5" disc)");
    CHECK(join(split_csv_row("a,\"b", ',', [] { return "c\",d"; }), "|") == "a|b\nc|d");
    CHECK_THROWS_WITH(cells_of_row(R"(a,"b"")"), "no more lines");
}

}  // namespace
}  // namespace outflank
