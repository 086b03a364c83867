#include "bindings/python/job.hpp"

#include "tests/support/support.hpp"
#include "tests/support/waiting.hpp"

namespace outflank::test {
namespace {

std::shared_ptr<const AnalysisEngine> oracle_at_depth(const std::string& depth) {
    const SettingChanges changes{{"depth", depth}, {"book", "off"}, {"hash", "1"}, {"threads", "2"}};
    return std::make_shared<AnalysisEngine>(with_changes({}, changes, {}), FilePolicy{});
}

TEST_CASE("Python's job shows progress, and answers when it is closed") {
    Job job(oracle_at_depth("60"), {.position = "f5d6"}, true);
    wait_until([&] { return !job.take_progress().empty(); });
    REQUIRE_FALSE(job.wait(Seconds{0}));
    job.close();
    REQUIRE(job.answers().size() == 1);
    CHECK(job.answers()[0].was_stopped);
    CHECK(job.answers()[0].result.moves.size() == 1);
}

TEST_CASE("Python's batch answers in order, and names a bad position") {
    const std::vector<std::string> positions{"f5", "f5d6", "f5f6", "f5f4", "f5d6c3"};
    Job job(oracle_at_depth("3"), {}, positions);
    wait_until([&] { return job.wait(Seconds{1}); });
    REQUIRE(job.answers().size() == positions.size());
    for (std::size_t i = 0; i < positions.size(); ++i)
        CHECK(job.answers()[i].game.position().board == board_of(positions[i]));

    Job bad(oracle_at_depth("60"), {}, std::vector<std::string>{"f5", "f5", "f5f5"});
    wait_until([&] { return bad.wait(Seconds{1}); });
    CHECK_THROWS_WITH(std::ignore = bad.answers(), Contains("positions[2]"));
}

}  // namespace
}  // namespace outflank::test
