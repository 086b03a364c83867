#pragma once

#include <string>

#include "protocol/settings/settings.hpp"

namespace outflank {

/// Identifies a player by content. It covers the settings that a command of the kind `use` reads, what their
/// files hold, and the embedded weights, book and search where the player uses them. The user's own book
/// counts once `with_own_book` has loaded it. `database` is needed only for a player that imitates people.
[[nodiscard]] Fingerprint fingerprint_of(const Player& player, Use use, const DatabaseAccess& database = {});

/// The part of that fingerprint for the settings that name no data. Defaults are left out, so that a new
/// setting changes no fingerprint.
[[nodiscard]] Fingerprint fingerprint_of_settings(const Player& player, Use use);

/// Condenses a player's fingerprint to 16 hexadecimal digits. Stored files hold these, so they must not
/// change.
[[nodiscard]] std::string player_hash(const Fingerprint& player);

/// True if an upgrade of Outflank may change how this strategy plays.
[[nodiscard]] bool depends_on_release(const StrategyOptions& strategy);

// The rows of the settings table name these. Each describes the data behind one setting.
[[nodiscard]] Fingerprint fingerprint_book(const Player& player, const DatabaseAccess& database);
[[nodiscard]] Fingerprint fingerprint_repertoire(const Player& player, const DatabaseAccess& database);
[[nodiscard]] Fingerprint fingerprint_imitation(const Player& player, const DatabaseAccess& database);

}  // namespace outflank
