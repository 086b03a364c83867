#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/match/player_spec.hpp"

/// The files that make a player what it is: a formula, weights, a book, or a program.
namespace outflank {

/// Lists the file that follows the colon in a strategy's name, if one does.
[[nodiscard]] std::vector<std::filesystem::path> files_of(const StrategyOptions& strategy);

[[nodiscard]] std::vector<std::filesystem::path> files_of(const PlayerSpec& player);

/// Returns a hash of what a strategy has read from files, or nothing if it has read none.
[[nodiscard]] std::string hash_of_files(const StrategyOptions& strategy, const std::string& weights_file);

/// This is `PlayerSpec::describe`, with a hash of each file's contents in place of its name. It does not
/// cover what is embedded in Outflank.
[[nodiscard]] std::string describe_by_contents(PlayerSpec player);

struct IdentifiedPlayer {
    Fingerprint
        fingerprint;  ///< Decides whether a match may be resumed. It includes a name that the user gave.
    PlayerIdentity identity;  ///< Tells players apart in a merge, whatever their names.
};

/// Identifies a player by the contents of its files or its program, its settings and its clock.
[[nodiscard]] IdentifiedPlayer identify(const PlayerSpec& player);

}  // namespace outflank
