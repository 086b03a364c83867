#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "engine/platform/files.hpp"
#include "engine/records/game_file.hpp"
#include "tools/match/player_spec.hpp"
#include "tools/match/result.hpp"

/// A match file is GGF, a game a line. Each game's place tag says which game of which match it is:
///
///     PC[Outflank match 3; job 5d41402a; seed 7; pairings 1; games 100; game 3; cpu 0.41 0.39;
///        players 3f2a9c0d5e6b7a81+/09c1d2e3f4a5b6c7; programs /edax]
///
/// `players` has the fingerprints, Black's first. A `+` marks a player that an upgrade may change. If an
/// engine goes by its own name, `programs` has the name of its program file. Versions 1 and 2 lack `players`,
/// and version 1 also `programs`.
///
/// Other programs refuse tags that they do not know, which is why it has none of its own. PGN and SGF have
/// the same text for the place, so they can be merged too.
namespace outflank {

struct MatchId {
    std::uint32_t job = 0;  ///< It is a checksum of the players, limits and openings.
    std::uint64_t seed = 0;

    auto operator<=>(const MatchId&) const = default;
};

struct GameLabel {
    MatchId match;
    std::uint64_t number = 0;      ///< It counts from 0, and the file from 1.
    std::uint64_t games_each = 0;  ///< Each pairing has so many, or 0 if an SPRT decides.
    std::uint64_t pairings = 1;
    BySeat<PlayerIdentity> players{};
    BySeat<std::string> programs{};  ///< These are empty but for a player that goes by its own name.
};

struct StoredGame {
    GameLabel label;
    BySeat<std::string> names;
    GameResult result;
};

/// Whether its extension promises something other than GGF. GGF is text, so `.txt` does not.
[[nodiscard]] bool names_another_format(const std::filesystem::path& path);

/// Returns the format that a match writes under this name. It is an Error if the name is that of a format
/// which cannot hold a match.
[[nodiscard]] const GameFormat& match_format_for(const std::filesystem::path& path);

/// Whether the file starts with a game of a match in GGF, whatever its name says.
[[nodiscard]] bool holds_ggf_match(const std::filesystem::path& path);

/// Returns the game with its label for its place.
[[nodiscard]] Game labelled(PlayedGame played, const GameLabel& label);

/// Reads a match file to go on with it. `use` gets each whole game. `check_match` may refuse the match of a
/// last game that a kill has torn. Only if the whole file is recognised is that game cut off, and `file` made
/// ready for more. Anything else is an Error, and leaves the file as it was.
void reopen_match_file(File& file, const std::function<void(const StoredGame&)>& use,
                       const std::function<void(MatchId)>& check_match);

/// Hands over each whole game of a match file in any of its formats.
void for_each_stored_game(const std::filesystem::path& path,
                          const std::function<void(const StoredGame&)>& use);

}  // namespace outflank
