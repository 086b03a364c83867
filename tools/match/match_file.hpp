#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "tools/match/scoreboard.hpp"

/// A match file is GGF, a game a line. Each game's place tag says which game of which match it is:
///
///     PC[Outflank match 1; job 5d41402a; seed 7; pairings 1; games 100; game 3; cpu 0.41 0.39]
///
/// Other programs refuse tags that they do not know, which is why it has none of its own.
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
};

struct StoredGame {
    GameLabel label;
    BySeat<std::string> names;
    GameResult result;
};

[[nodiscard]] std::string format_match_game(PlayedGame played, const GameLabel& label);

/// Where a file's whole games end. A kill can leave part of another after that.
struct MatchFileEnd {
    std::size_t length = 0;
    bool has_break = true;
};

/// Hands over each game.
MatchFileEnd read_match_file(const std::filesystem::path& path,
                             const std::function<void(const StoredGame&)>& use);

struct MergedResults {
    Scoreboard scoreboard;
    std::uint64_t missing_games = 0;
};

/// A game that is there twice is an Error.
[[nodiscard]] MergedResults merge_match_files(const std::vector<std::string>& paths);

}  // namespace outflank
