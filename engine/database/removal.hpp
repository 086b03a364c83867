#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "engine/database/catalogue.hpp"

namespace outflank {

/// What a removal takes.
struct Removal {
    std::int64_t removed = 0;
    std::vector<GameSummary> examples{};  ///< The first few of the removed games.
    std::int64_t kept = 0;                ///< Games of the import that stay, because another import has them.
    std::int64_t reverted = 0;  ///< Those of the kept games that lose what the import added to them.
    std::int64_t left = 0;      ///< All the games that the database has afterwards.
};

enum class RemovalMode : std::uint8_t { preview, commit };

/// Removes the games that pass the filter and reach `board`, if there is one, in one transaction.
///
/// If the filter has an import, only that import's records of those games go. A game that other imports have
/// too is rebuilt from their records.
[[nodiscard]] Removal remove_games(const std::filesystem::path& path, std::optional<Board> board,
                                   const GameFilter& filter, RemovalMode mode);

}  // namespace outflank
