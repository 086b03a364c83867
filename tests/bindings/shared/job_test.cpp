#include "bindings/python/job.hpp"

#include <tuple>
#include <vector>

#include "tests/support/support.hpp"
#include "tests/support/waiting.hpp"

namespace outflank::test {
namespace {

std::shared_ptr<const HostEngine> host_at_depth(const std::string& depth) {
    const SettingChanges changes{
        {"depth", depth}, {"book", "off"}, {"hash", "1"}, {"threads", "2"}, {"workers", "1"}};
    return std::make_shared<HostEngine>(changes, false);
}

TEST_CASE("Python's job shows progress, and answers when it is closed") {
    Job job(host_at_depth("60"), {.query = {.position = "f5d6"}, .wants_progress = true});
    wait_until([&] { return !job.take_progress().empty(); });
    REQUIRE_FALSE(job.wait(Seconds{0}));
    job.close();
    REQUIRE(job.answers().size() == 1);
    CHECK(job.answers()[0].was_stopped);
    CHECK(job.answers()[0].result.moves.size() == 1);
}

TEST_CASE("Python's batch answers in order, and names a bad position") {
    const std::vector<std::string> positions{"f5", "f5d6", "f5f6", "f5f4", "f5d6c3"};
    Job job(host_at_depth("3"), {}, positions);
    wait_until([&] { return job.wait(Seconds{1}); });
    REQUIRE(job.answers().size() == positions.size());
    for (std::size_t i = 0; i < positions.size(); ++i)
        CHECK(job.answers()[i].game.position().board == board_of(positions[i]));

    Job bad(host_at_depth("60"), {}, std::vector<std::string>{"f5", "f5", "f5f5"});
    wait_until([&] { return bad.wait(Seconds{1}); });
    CHECK_THROWS_WITH(std::ignore = bad.answers(), Contains("positions[2]"));
}

TEST_CASE("Python's job waits for a worker, and still answers if it is cancelled first") {
    const auto host = host_at_depth("60");
    Job endless(host, {.wants_progress = true});
    wait_until([&] { return !endless.take_progress().empty(); });
    Job waiting(host, {.query = {.settings = {{"depth", "1"}}}});
    Job instant(host, {.query = {.operation = Operation::opening}});
    wait_until([&] { return instant.wait(Seconds{1}); });
    CHECK_FALSE(waiting.wait(Seconds{0.01}));
    waiting.cancel();
    wait_until([&] { return waiting.wait(Seconds{1}); });
    CHECK(waiting.answers().at(0).result.moves.size() == 1);
    CHECK(host->calls.cancel(nullptr) == 1);
    wait_until([&] { return endless.wait(Seconds{1}); });
}

TEST_CASE("Python's boards get a static score and a move each") {
    const Board finished = board_of(example_moves);
    const std::vector<Position> positions{{}, {board_of(forced_pass_game)}, {finished}};
    const auto host = host_at_depth("1");
    Job job(host, {.query = {.operation = Operation::move}}, positions);
    wait_until([&] { return job.wait(Seconds{1}); });
    REQUIRE(job.choices().size() == 3);
    CHECK(contains(start_board.moves(), job.choices()[0].move));
    CHECK(job.choices()[1].move == Move::pass);
    CHECK(job.choices()[2].move == Move::pass);

    std::vector<Board> boards(1025, start_board);
    boards.back() = finished;
    std::vector<float> scores(boards.size());
    evaluate_boards(host->analysis.check({}), boards, scores);
    CHECK(scores[0] == scores[1023]);
    CHECK(scores.back() == static_cast<float>(finished.final_score().value));
}

}  // namespace
}  // namespace outflank::test
