#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

/// After c4, White loses every disc within three plies.
constexpr std::string_view trap = "d3c5f6d2b5f4d1c2g4e2b1";

TEST_CASE("no level from 6 up plays into a wipe-out") {
    for (const int level : {6, 7, 8, 9, 12}) {
        const auto replies =
            gtp(fmt::format("setboard {}\ngenmove w\n", trap), fmt::format("--level {}", level));
        CHECK((replies.at(1) == "= D6" || replies.at(1) == "= B2"));
    }
}

TEST_CASE("hint and analyze call a wipe-out exact") {
    CHECK(shell(fmt::format("outflank hint --position {}c4", trap)).out.starts_with("f1 64 exact"));
    const Run review = shell("outflank analyze --json --depth 8 -", fmt::format("{}c4", trap));
    CHECK(has(review.out, R"("move":"c4","score":-64,"kind":"exact")"));
}

TEST_CASE("where every move is wiped out, analyze names the longest resistance as the best") {
    const Run review =
        shell("outflank analyze --json --depth 6 -", "e6f4d3e7f6c4f5g5g6d2f7f8c2b1e8g7g8h6h8h5d8h7h4g4");
    CHECK(has(review.out, R"("move":"g4","score":-64,"kind":"exact","lost":0)"));
    CHECK(!has(review.out, R"("best":{"move":"g4","score":-64)"));
}

}  // namespace
}  // namespace outflank::test
