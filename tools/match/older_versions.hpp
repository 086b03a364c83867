#pragma once

#include <span>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "tools/match/match_console.hpp"
#include "tools/match/match_plan.hpp"

/// Reads versions 1 to 3 of a match file, whose labels have their fields in a fixed order:
///
///     Outflank match 3; job 5d41402a; seed 7; pairings 1; games 100; game 3; cpu 0.41 0.39;
///         players 3f2a9c0d5e6b7a81+/09c1d2e3f4a5b6c7; programs /edax; forfeit black crash: ...
///
/// Black's value comes first, and `+` marks a player that depends on the release. Version 2 lacks `players`,
/// and version 1 also lacks `programs`.
namespace outflank {

/// Converts such a label to the JSON object of the current version, without checking it.
[[nodiscard]] nlohmann::ordered_json upgraded_label(std::string_view text);

/// True if `job` is the checksum that these versions stored for this plan, whose players have `identities`.
[[nodiscard]] bool is_older_job(std::string_view job, const MatchPlan& plan,
                                std::span<const PlayerIdentity> identities, MatchConsole& console);

}  // namespace outflank
