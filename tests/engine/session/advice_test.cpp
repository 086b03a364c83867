#include "engine/session/query.hpp"
#include "engine/session/settings_file.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

TEST_CASE("the player in the settings file still plays, and a request may name another adviser") {
    const Settings settings = parse_settings("level = 4");
    Session session(settings, nullptr, {});
    session.generate(Colour::black, {});
    CHECK(session.last_choice().value().limits.depth == 1);
    CHECK(session.describe_adviser() == "master for about 1 s, with the book");
    session.set(std::nullopt, "depth", "3");
    CHECK(session.describe_adviser() == "master at depth 3, with the book");
    session.set(std::nullopt, "level", "2");
    CHECK(session.describe_adviser() == "master for about 1 s, with the book");

    const Oracle oracle(settings, {});
    CHECK(oracle.answer(oracle.check({.settings = {{"level", "2"}}})).searcher == "master at depth 1");
}

}  // namespace
}  // namespace outflank::test
