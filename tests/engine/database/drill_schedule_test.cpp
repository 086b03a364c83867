#include "engine/database/drill_schedule.hpp"

#include "engine/database/sqlite.hpp"
#include "engine/records/transcript.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

constexpr Day first_drill_day{std::chrono::days(20'000)};
constexpr Seconds no_waiting{0};

DrillProblem line_problem(std::string_view moves, std::string_view answer) {
    return {.position = parse_position(moves).position(),
            .source = std::string(moves),
            .answers = bit(*to_move(answer)),
            .repertoire = "lines.txt"};
}

/// Records an answer, and gives the days until the problem is due.
int rest_after(DrillSchedule& schedule, const DrillProblem& problem, Recall recall, int day) {
    const Day today = first_drill_day + std::chrono::days(day);
    schedule.record(problem, recall, today);
    return static_cast<int>((*schedule.find(problem.key())->due - today).count());
}

}  // namespace

TEST_CASE("drill schedule: each right answer on the due day gives a longer rest, up to a limit") {
    DrillSchedule schedule;
    int day = 0;
    for (const int rest : {3, 7, 14, 30, 60, 120, 120}) {
        CHECK(rest_after(schedule, line_problem("f5", "d6"), Recall::right, day) == rest);
        day += rest;
    }
}

TEST_CASE("drill schedule: a failure starts again, and an early right answer changes nothing") {
    DrillSchedule schedule;
    const DrillProblem problem = line_problem("f5", "d6");
    CHECK(rest_after(schedule, problem, Recall::right, 0) == 3);
    CHECK(rest_after(schedule, problem, Recall::right, 1) == 2);
    CHECK(rest_after(schedule, problem, Recall::wrong, 1) == 0);
    CHECK(rest_after(schedule, problem, Recall::right, 1) == 1);
    CHECK(rest_after(schedule, problem, Recall::right, 50) == 3);
    CHECK(rest_after(schedule, problem, Recall::skipped, 51) == 1);
}

TEST_CASE("drill schedule: a problem is the same in any orientation, but not with another answer") {
    CHECK(line_problem("f5d6", "c3").key() == line_problem("c4e3", "f6").key());
    CHECK(line_problem("f5d6", "c3").key() != line_problem("f5d6", "c5").key());
}

TEST_CASE("drill schedule: cards come back from the database as they were saved") {
    const Scratch scratch;
    const std::string file = scratch.path("games.db");
    DrillSchedule schedule = DrillSchedule::load(file, no_waiting);
    schedule.save(file, no_waiting);
    CHECK_FALSE(std::filesystem::exists(file));

    const DrillProblem line = line_problem("e6f4", "c3");
    const DrillProblem mistake{.position = parse_position("f5").position(),
                               .source = "O'Hara - Lee, move 2",
                               .played = to_move("f4"),
                               .previous = to_move("f5")};
    schedule.record(line, Recall::right, first_drill_day);
    schedule.record(mistake, Recall::dropped, first_drill_day);
    schedule.save(file, no_waiting);
    CHECK(schedule.unsaved() == 0);

    const DrillSchedule loaded = DrillSchedule::load(file, no_waiting);
    CHECK(loaded.cards().size() == 2);
    for (const auto& [key, saved] : schedule.cards()) {
        const DrillCard* const card = loaded.find(key);
        REQUIRE(card != nullptr);
        const auto fields = [](const DrillCard& each) {
            const DrillProblem& p = each.problem;
            return std::tuple(p.position, p.source, p.played, p.previous, p.answers, p.repertoire, each.box,
                              each.due);
        };
        CHECK((fields(*card) == fields(saved)));
    }
}

TEST_CASE("drill schedule: cards wait while the database is locked") {
    const Scratch scratch;
    const std::string file = scratch.path("games.db");
    DrillSchedule schedule;
    schedule.record(line_problem("f5", "d6"), Recall::right, first_drill_day);
    schedule.save(file, no_waiting);
    schedule.record(line_problem("f5d6", "c3"), Recall::wrong, first_drill_day);
    {
        const sqlite::Connection other(file, false);
        const sqlite::Transaction lock(other, sqlite::Transaction::Kind::write);
        CHECK_THROWS_AS(schedule.save(file, no_waiting), DatabaseLocked);
        CHECK(DrillSchedule::load(file, no_waiting).cards().size() == 1);
    }
    schedule.save(file, no_waiting);
    CHECK(DrillSchedule::load(file, no_waiting).cards().size() == 2);
}

TEST_CASE("drill schedule: damaged rows are brought into range, or refused") {
    const Scratch scratch;
    const std::string file = scratch.path("games.db");
    const DrillProblem problem = line_problem("f5", "d6");
    DrillSchedule schedule;
    schedule.record(problem, Recall::right, first_drill_day);
    schedule.save(file, no_waiting);

    const sqlite::Connection database(file, false);
    database.run("UPDATE drills SET box = 99, due = -9000000000000000000, played = 0, previous = 300");
    schedule = DrillSchedule::load(file, no_waiting);
    CHECK_FALSE(schedule.find(problem.key())->problem.played);
    CHECK_FALSE(schedule.find(problem.key())->problem.previous);
    CHECK(rest_after(schedule, problem, Recall::right, 0) == leitner_days.back());

    database.run("UPDATE drills SET position = 'nothing'");
    CHECK_THROWS_WITH(std::ignore = DrillSchedule::load(file, no_waiting), Contains("is damaged"));
}

}  // namespace outflank::test
