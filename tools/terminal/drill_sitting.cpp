#include "tools/terminal/drill_sitting.hpp"

#include <algorithm>

#include "engine/board/symmetry.hpp"

namespace outflank {
namespace {

Board board_after_played(const DrillProblem& problem) {
    return canonical(problem.position.board.after(*problem.played));
}

}  // namespace

DrillSitting::DrillSitting(DrillPlan plan, DrillSchedule& schedule, Day today)
    : plan_(std::move(plan)), schedule_(schedule), today_(today) {
    std::vector<std::pair<Day, const DrillProblem*>> ordered;
    for (const DrillProblem& problem : plan_.problems) {
        const DrillCard* const card = schedule_.find(problem.key());
        const bool is_due = card != nullptr && card->is_due(today_);
        if (plan_.choice == DrillChoice::all) {
            ordered.emplace_back(today_, &problem);
        } else if (is_due && is_known(problem)) {
            ordered.emplace_back(*card->due, &problem);
        } else if (plan_.choice == DrillChoice::due_and_new && (is_due || card == nullptr)) {
            ordered.emplace_back(Day::max(), &problem);
        }
    }
    std::ranges::stable_sort(ordered, {}, [](const auto& each) { return each.first; });
    for (const auto& [day, problem] : ordered) waiting_.push_back(problem);
}

/// A card for the position does not show that this game's move was a mistake, unless it has the same move.
bool DrillSitting::is_known(const DrillProblem& problem) const {
    const DrillCard* const card = schedule_.find(problem.key());
    if (card == nullptr || !problem.played) return card != nullptr;
    return card->problem.played && board_after_played(card->problem) == board_after_played(problem);
}

std::optional<DrillSitting::Turn> DrillSitting::next() {
    ++turns_;
    if (repeats_.empty() || repeats_.front().earliest_turn > turns_) {
        if (std::optional<Turn> turn = next_unasked()) return turn;
    }
    if (repeats_.empty()) return std::nullopt;
    Turn turn = std::move(repeats_.front().turn);
    repeats_.pop_front();
    return turn;
}

std::optional<DrillSitting::Turn> DrillSitting::next_unasked() {
    while (!waiting_.empty() && problems_ < plan_.most_problems) {
        const DrillProblem& problem = *waiting_.front();
        waiting_.pop_front();
        if (plan_.is_instructive) {
            // Many of a player's games begin alike.
            const std::pair choice(problem.position.board, problem.played);
            if (asked_.contains(problem.key()) || uninstructive_.contains(choice)) continue;
            if (!is_known(problem) && !plan_.is_instructive(problem)) {
                uninstructive_.insert(choice);
                continue;
            }
            asked_.insert(problem.key());
        }
        return Turn{.problem = problem, .number = ++problems_};
    }
    return std::nullopt;
}

void DrillSitting::record(const Turn& turn, Recall recall) {
    if (!plan_.is_scheduled) return;
    const DrillProblem& problem = turn.problem;
    std::erase_if(repeats_, [&](const Repeat& repeat) { return repeat.turn.number == turn.number; });
    if (recall == Recall::wrong)
        repeats_.push_back({{problem, turn.number, true}, turns_ + turns_before_repeat + 1});
    // An endgame that is solved at first sight has nothing to teach.
    const bool is_plain_endgame = !problem.played && problem.answers == 0;
    if (recall != Recall::right || !is_plain_endgame || is_known(problem))
        schedule_.record(problem, recall, today_);
}

DrillForecast DrillSitting::forecast() const {
    DrillForecast forecast;
    std::set<DrillKey> counted;
    for (const DrillProblem& problem : plan_.problems) {
        if (is_known(problem) && counted.insert(problem.key()).second)
            forecast.add(*schedule_.find(problem.key()), today_);
    }
    return forecast;
}

std::string DrillSitting::overview() const {
    const DrillForecast cards = forecast();
    std::vector<std::string> parts;
    if (cards.due_today > 0 || cards.resting > 0 || plan_.choice == DrillChoice::due)
        parts.push_back(fmt::format("{} due today", cards.due_today));
    if (plan_.choice != DrillChoice::due && !plan_.is_instructive) {
        const auto is_new = [&](const DrillProblem& problem) { return !is_known(problem); };
        parts.push_back(fmt::format("{} new", std::ranges::count_if(plan_.problems, is_new)));
    }
    if (cards.resting > 0) parts.push_back(fmt::format("{} not due yet", cards.resting));
    return fmt::format("{}{}{}.\n", plan_.title, parts.empty() ? "" : ": ", join(parts, ", "));
}

std::string DrillSitting::outlook() const {
    const DrillForecast cards = forecast();
    std::vector<std::string> parts;
    if (cards.due_today > 0) parts.push_back(fmt::format("{} today", cards.due_today));
    if (cards.next_day) parts.push_back(cards.next_in_words(today_));
    return parts.empty() ? "" : fmt::format("Due next: {}.\n", join(parts, ", and "));
}

void DrillForecast::add(const DrillCard& card, Day today) {
    if (!card.due) return;
    if (card.is_due(today)) {
        ++due_today;
        return;
    }
    ++resting;
    if (!next_day || *card.due < *next_day) {
        next_day = card.due;
        due_next = 0;
    }
    if (card.due == next_day) ++due_next;
}

std::string DrillForecast::next_in_words(Day today) const {
    if (!next_day) return "";
    const auto days = (*next_day - today).count();
    return days == 1 ? fmt::format("{} tomorrow", due_next) : fmt::format("{} in {} days", due_next, days);
}

}  // namespace outflank
