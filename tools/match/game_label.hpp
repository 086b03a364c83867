#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/base/fingerprint.hpp"
#include "tools/match/player_spec.hpp"
#include "tools/match/result.hpp"

/// Each game of a match file has a label, which says which game of which match it is:
///
///     Outflank match 4 {"id":"5d41402abc4b2a76","seed":7,"pairings":1,"games":100,"game":3,
///         "black-cpu":0.41,"black-id":"3f2a9c0d5e6b7a81", ... ,"job.player-1.depth":"2", ...}
///
/// The label is the game's place, because other programs refuse tags that they do not know. The object is
/// flat, because GGF cannot hold square brackets, and Edax skips only one level of braces in PGN.
namespace outflank {

constexpr std::string_view match_heading = "Outflank match ";

struct MatchId {
    std::string job{};  ///< A hash of the match's whole fingerprint. Before version 4 it was a CRC-32.
    std::uint64_t seed = 0;

    auto operator<=>(const MatchId&) const = default;
};

struct GameLabel {
    MatchId match;
    std::uint64_t number = 0;      ///< Counts from 0 here, and from 1 in the file.
    std::uint64_t games_each = 0;  ///< The games of each pairing, or 0 if an SPRT decides.
    std::uint64_t pairings = 1;
    ByColour<Seconds> cpu_time{};
    std::optional<Penalty> penalty{};
    BySeat<PlayerIdentity> players{};
    BySeat<std::string> programs{};  ///< The program file's name, for an engine that goes by its own name.

    /// The match's fingerprint without the players of other pairings. It is empty before version 4.
    Fingerprint fingerprint{};
};

[[nodiscard]] std::string format_label(const GameLabel& label);

/// Reads a label of any version. The text must start with `match_heading`.
[[nodiscard]] GameLabel parse_label(std::string_view text);

/// Reads the match from a label that a kill has cut short. Empty if too little of it is left.
[[nodiscard]] std::optional<MatchId> match_of_torn_label(std::string_view text);

}  // namespace outflank
