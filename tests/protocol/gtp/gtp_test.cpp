#include "protocol/gtp/gtp.hpp"

#include "engine/search/timing.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

TEST_CASE("time_left corrects one colour's clock, and its search is given a share of that") {
    Workspace workspace;
    GtpDialect dialect(workspace, [](std::string_view reply) { CHECK(reply.starts_with('=')); });
    const auto time_for = [&](const std::string& commands) {
        for (const std::string& line : lines_of(commands)) dialect.execute({.text = line}, {});
        return time_allowed(workspace.session().last_choice().value().limits).value();
    };
    CHECK(time_for("depth 1\ntime_settings 3000 600 1\ntime_left black 2 1\ngenmove black") < Seconds{2});
    CHECK(time_for("genmove white") > Seconds{20});
    CHECK(time_for("time_settings 0 0 0\ntime_left black 1 0\ngenmove black") < Seconds{1});
}

}  // namespace
}  // namespace outflank::test
