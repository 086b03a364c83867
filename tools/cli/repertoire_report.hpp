#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "engine/book/repertoire.hpp"

/// Where a game left a repertoire, and who left it.
namespace outflank::cli {

[[nodiscard]] std::string repertoire_check_as_text(const Repertoire& repertoire, const Game& game);
[[nodiscard]] nlohmann::ordered_json repertoire_check_as_json(const Repertoire& repertoire, const Game& game);

}  // namespace outflank::cli
