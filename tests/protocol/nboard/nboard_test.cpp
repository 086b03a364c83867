#include "protocol/nboard/nboard.hpp"

#include "engine/search/timing.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

TEST_CASE("go keeps to the clock in the record, however deep it may search") {
    Workspace workspace;
    std::string replies;
    NBoardDialect dialect(workspace, [&](std::string_view lines) { replies += lines; });
    std::stop_source stop;  // NOLINT(misc-const-correctness): libc++ has no const request_stop.
    stop.request_stop();
    const auto limits_of_go = [&](const std::string& moves) {
        for (const std::string& line :
             {std::string("set depth 60"), "set game (;GM[Othello]TI[0:10/0/0]" + moves + ";)",
              std::string("go")})
            dialect.execute({.text = line}, stop.get_token());
        return workspace.session().last_choice().value().limits;
    };
    Clock clock({.main = Seconds{10}});
    clock.spend(Seconds{9.5});
    const Limits limits = limits_of_go("B[F5//9.5]W[D6//1]");
    CHECK(limits.clock.value().target == share_of(clock, 58).target);
    CHECK(time_allowed(limits).value() < Seconds{0.5});
    CHECK(has(replies, "=== C"));
    // NBoard plays on after a flag has fallen.
    CHECK_FALSE(limits_of_go("B[F5//11]W[D6//1]").clock);
}

TEST_CASE("NBoard's contempt is in discs, and the setting keeps its hundredths") {
    Workspace workspace;
    NBoardDialect dialect(workspace, [](std::string_view) {});
    const auto contempt_after = [&](const std::string& value) {
        dialect.execute({.text = fmt::format("set contempt {}", value)}, {});
        return workspace.settings().players.white.contempt;
    };
    CHECK(contempt_after("100") == 6400);
    CHECK(contempt_after("-100") == -6400);
    CHECK(contempt_after("2") == 200);
    CHECK(contempt_after("much") == 200);
    CHECK(contempt_after("0") == 0);
}

TEST_CASE("a level given at the start plays at its own depth, and NBoard's is for hints") {
    Settings settings;
    apply_setting(settings, Colour::black, "level", "2");
    apply_setting(settings, std::nullopt, "hash", "1");
    Workspace workspace(settings);
    std::string replies;
    NBoardDialect dialect(workspace, [&](std::string_view lines) { replies += lines; });
    const auto depth_of_go = [&](const std::string& commands) {
        for (const std::string& line : lines_of(commands + "\ngo")) dialect.execute({.text = line}, {});
        return workspace.session().last_choice().value().limits.depth;
    };
    CHECK(depth_of_go("set depth 6") == 1);
    CHECK(depth_of_go("hint 1") == 1);
    CHECK(has(replies, " 0 6\n"));
    CHECK(depth_of_go("move F5") == 6);
    CHECK(depth_of_go("move D6\nset level 2\nset depth 3") == 3);
}

}  // namespace
}  // namespace outflank::test
