#include "protocol/xboard/xboard.hpp"

#include "engine/search/timing.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

class XBoardHost {
public:
    XBoardHost() {
        workspace.set(std::nullopt, "book", "off");
        workspace.set(std::nullopt, "hash", "1");
        workspace.set(std::nullopt, "depth", "2");
        dialect_.emplace(workspace, [](std::string_view) {});
    }

    void ask(std::string_view commands) {
        for (const std::string& line : lines_of(commands)) dialect_->execute({.text = line}, {});
    }

    Workspace workspace;

private:
    std::optional<XBoardDialect> dialect_;
};

TEST_CASE("a refused setboard, and the commands that are refused after it, leave the game as it was") {
    XBoardHost host;
    host.ask("new\nforce\nf5\nsetboard 8/8/k7 w\nusermove d6\ngo\nplayother\nhint\nundo\nremove");
    CHECK(host.workspace.session().game().played().size() == 1);
}

TEST_CASE("st, level, time and sd set the limits of a move, and new takes sd away") {
    XBoardHost host;
    const auto limits_after = [&](std::string_view commands) {
        host.ask(fmt::format("{}\ngo", commands));
        return host.workspace.session().last_choice().value().limits;
    };
    const auto time_after = [&](std::string_view commands) {
        return time_allowed(limits_after(commands)).value().count();
    };
    CHECK_FALSE(limits_after("new").clock);
    CHECK(limits_after("sd 3").depth == 3);
    CHECK(limits_after("new").depth == 2);
    CHECK(time_after("st 4") == doctest::Approx(3.7));
    CHECK(time_after("level 0 50 0") > 60);
    CHECK(time_after("time 50\notim 900000") < 0.5);
    CHECK(time_after("time -20") == 0);
    CHECK(time_after("new") > 60);
    CHECK(time_after("level 1 0:30 0\nnew") > 25);
    // The time that the first move did not use is carried over.
    CHECK(time_after("force") > 30);
}

}  // namespace
}  // namespace outflank::test
