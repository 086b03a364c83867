#pragma once

#include <string>

#include "protocol/settings/settings.hpp"

namespace outflank {

/// Identifies a player by content, as 16 hexadecimal digits. It covers the settings that a command of the
/// kind `use` reads, what their files hold, and the embedded weights, book and search where the player uses
/// them. Paths do not count. The user's own book counts once `with_own_book` has
/// loaded it. `database` is needed only for a player that imitates people.
[[nodiscard]] std::string fingerprint_of(const Player& player, Use use, const DatabaseAccess& database = {});

/// True if an upgrade of Outflank may change how this strategy plays.
[[nodiscard]] bool depends_on_release(const StrategyOptions& strategy);

// The rows of the settings table name these. Each describes the data behind one setting.
[[nodiscard]] std::string fingerprint_book(const Player& player, const DatabaseAccess& database);
[[nodiscard]] std::string fingerprint_repertoire(const Player& player, const DatabaseAccess& database);
[[nodiscard]] std::string fingerprint_imitation(const Player& player, const DatabaseAccess& database);

}  // namespace outflank
