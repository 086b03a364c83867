#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <limits>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "engine/database/drill_schedule.hpp"

namespace outflank {

/// Which of its problems a sitting asks.
enum class DrillChoice : std::uint8_t {
    due,          ///< The longest overdue comes first.
    due_and_new,  ///< The new ones follow, in the order given.
    all           ///< In the order given.
};

struct DrillPlan {
    std::string title;
    std::vector<DrillProblem> problems;

    /// Whether a new problem is worth asking. If it is not given, every one is.
    std::function<bool(const DrillProblem&)> is_instructive{};

    DrillChoice choice = DrillChoice::due_and_new;
    int most_problems = std::numeric_limits<int>::max();  ///< Repeats do not count.
    bool is_scheduled = true;  ///< If false, no answer is recorded and no problem comes back.
};

/// How some cards stand on one day.
struct DrillForecast {
    int due_today = 0;
    int resting = 0;
    std::optional<Day> next_day{};  ///< The first later day on which a card is due.
    int due_next = 0;               ///< How many cards are due on that day.

    void add(const DrillCard& card, Day today);

    /// Gives `4 tomorrow` or `1 in 3 days`. It is empty if no card is resting.
    [[nodiscard]] std::string next_in_words(Day today) const;
};

/// Decides which problem comes next, and enters the answers in the schedule.
class DrillSitting {
public:
    struct Turn {
        DrillProblem problem;
        int number = 0;  ///< Counted from 1. A repeat keeps its number.
        bool is_repeat = false;
    };

    /// A failed problem comes back after this many others, or sooner if no others are left.
    static constexpr int turns_before_repeat = 3;

    DrillSitting(DrillPlan plan, DrillSchedule& schedule, Day today);
    DrillSitting(const DrillSitting&) = delete;
    DrillSitting& operator=(const DrillSitting&) = delete;

    [[nodiscard]] std::optional<Turn> next();
    void record(const Turn& turn, Recall recall);

    /// One line, such as `lines.txt as black: 3 due today, 12 new, 5 not due yet.`
    [[nodiscard]] std::string overview() const;

    /// A line on when the plan's problems are next due. It is empty if none of them is in the schedule.
    [[nodiscard]] std::string outlook() const;

private:
    struct Repeat {
        Turn turn;
        int earliest_turn;
    };

    [[nodiscard]] bool is_known(const DrillProblem& problem) const;
    [[nodiscard]] std::optional<Turn> next_unasked();
    [[nodiscard]] DrillForecast forecast() const;

    DrillPlan plan_;
    DrillSchedule& schedule_;
    Day today_;
    std::deque<const DrillProblem*> waiting_;  ///< They point into `plan_`.
    std::deque<Repeat> repeats_;
    std::set<DrillKey> asked_;
    std::set<std::pair<Board, std::optional<Move>>> uninstructive_;
    int turns_ = 0;
    int problems_ = 0;
};

}  // namespace outflank
