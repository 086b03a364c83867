#pragma once

#include "engine/records/format.hpp"

/// The JSON in which Egaroucid saves a game: an object for each position, under its number of discs.
namespace outflank {

[[nodiscard]] bool looks_like_egaroucid(std::string_view text);
[[nodiscard]] std::optional<Game> read_egaroucid(LineReader& reader);

}  // namespace outflank
