#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/book/repertoire.hpp"
#include "engine/database/database.hpp"
#include "engine/database/drill_schedule.hpp"

/// Where the problems of a drill come from.
namespace outflank::cli {

using DrillProblems = std::vector<DrillProblem>;

constexpr int usual_drill_empties = 12;

/// The problem is the game's last position. If that has fewer than `empties` empty squares, it is the earlier
/// position that has so many. For a finished game, `empties` has a default. It may throw GameRefused.
[[nodiscard]] DrillProblem endgame_of(const Game& game, std::optional<int> empties,
                                      const std::string& source);

/// Adds each choice that the filter's player had from `empties` empty squares on. Only a search can tell
/// which were mistakes.
void add_choices(DrillProblems& problems, const Game& game, int empties, const GameFilter& filter,
                 const std::string& source);

/// Each position of the lines in which `colour`, or either side, could leave them. A position is given once,
/// as the first line that reaches it has it.
[[nodiscard]] DrillProblems repertoire_problems(const Repertoire& repertoire, const std::string& file,
                                                std::optional<Colour> colour);

/// The problems of the schedule, less those that their repertoire no longer has. If its file cannot be read,
/// they are given as they were last asked.
[[nodiscard]] DrillProblems scheduled_problems(const DrillSchedule& schedule);

}  // namespace outflank::cli
