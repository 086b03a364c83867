#pragma once

#include <optional>
#include <string>

#include "tools/match/scoreboard.hpp"

namespace outflank {

/// Sums up a pairing in a few words, for the running score.
[[nodiscard]] std::string brief_standing(const Scoreboard& scoreboard, std::size_t pairing,
                                         const std::optional<Sprt>& sprt);

/// Writes a paragraph for each pairing, and a cross table if there are several.
[[nodiscard]] std::string report_as_text(const Scoreboard& scoreboard, const std::optional<Sprt>& sprt);

/// Writes a line for each pairing.
[[nodiscard]] std::string report_as_json(const Scoreboard& scoreboard, const std::optional<Sprt>& sprt);

/// Writes the rating list of all the players.
[[nodiscard]] std::string ratings_as_text(const Scoreboard& scoreboard);

/// Writes that list on one line.
[[nodiscard]] std::string ratings_as_json(const Scoreboard& scoreboard);

}  // namespace outflank
