#pragma once

#include <string>

#include "engine/database/sqlite.hpp"
#include "engine/game/game.hpp"

namespace outflank {

/// A game as the table `games` stores it: its GGF, and the details that GGF would lose or alter.
struct GameColumns {
    std::string ggf;
    std::string black_name;
    std::string white_name;
    std::string event;
    std::string place;
    std::optional<int> perfect_discs;
    std::optional<int> perfect_empties;
    std::string tags;       ///< A line each: the name, a space and the text.
    std::string pgn_moves;  ///< Empty unless the game has variations or glyphs.

    bool operator==(const GameColumns&) const = default;

    /// The columns that `in_row` reads, in a database of this version.
    [[nodiscard]] static std::string columns(std::int64_t version);
    [[nodiscard]] static GameColumns in_row(const sqlite::Statement& row);
    [[nodiscard]] static GameColumns of(const Game& game);

    /// `id` is for the message if the record is damaged.
    [[nodiscard]] Game game(std::int64_t id) const;
};

}  // namespace outflank
