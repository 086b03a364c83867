#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/game.hpp"

namespace outflank {

struct GameFormat {
    std::string_view name;
    std::string_view extension;
    bool (*recognises)(std::string_view text);  ///< Needs only the start of a file.
    std::vector<Game> (*read)(std::string_view text);
    std::string (*write)(const Game& game);
};

/// By content. Whatever is nothing else is `moves`: positions, one a line.
[[nodiscard]] const GameFormat& detect_format(std::string_view text);

[[nodiscard]] const GameFormat& format_named(std::string_view name);

/// By extension, or else `moves`.
[[nodiscard]] const GameFormat& format_for(const std::filesystem::path& path);

/// Every game of a file in any format, each with its cursor at its end. There is at least one.
[[nodiscard]] std::vector<Game> load_games(const std::filesystem::path& path);

}  // namespace outflank
