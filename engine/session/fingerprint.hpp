#pragma once

#include <string>

#include "engine/session/file_policy.hpp"
#include "engine/session/settings.hpp"

namespace outflank {

/// Identifies a player by content, as 16 hexadecimal digits. It covers the settings that a command of the
/// kind `use` reads, what their files hold, and the embedded weights, book and search where the player uses
/// them. Paths, `threads` and `hash` do not count. The user's own book counts once `with_own_book` has
/// loaded it. `files` is needed only for a player that imitates the database.
[[nodiscard]] std::string fingerprint_of(const PlayerSettings& player, Use use, const FilePolicy& files = {});

/// True if an upgrade of Outflank may change how this strategy plays.
[[nodiscard]] bool depends_on_release(const StrategyOptions& strategy);

}  // namespace outflank
