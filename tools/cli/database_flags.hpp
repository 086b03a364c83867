#pragma once

#include "engine/database/database.hpp"
#include "tools/cli/command_line.hpp"

/// The flags by which `db`, `analyze` and `drill` choose games.
namespace outflank::cli {

[[nodiscard]] std::vector<Option> with_filter_flags(std::vector<Option> own);
[[nodiscard]] GameFilter filter_of(const CommandLine& line);

/// Opens a database for queries. One of an older version is migrated first, unless that would mean waiting.
[[nodiscard]] GameDatabase open_database(const std::filesystem::path& path);

}  // namespace outflank::cli
