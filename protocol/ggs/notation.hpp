#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/game.hpp"

/// What the Othello service's messages mean. Text that is not as it should be is an Error.
namespace outflank::ggs {

/// The line that takes a command to the service.
[[nodiscard]] std::string to_othello(std::string_view command);

/// Whether a name may be a login, and can stand in a command: the server would expand a `$` or a backslash.
[[nodiscard]] bool is_plain_name(std::string_view name);

/// The id of an offer, a match or a game, such as `.8` or `.8.1`. It is safe to send back.
[[nodiscard]] std::string parse_id(std::string_view word);

/// The two games of a synchro match add `.0` and `.1` to its id.
[[nodiscard]] std::string match_of(const std::string& game_id);

struct GameType {
    bool is_synchro = false;
    bool has_komi = false;
    bool is_random = false;
    std::optional<int> discs{};  ///< How many discs a random start has.
};

/// Reads `[s]8[k][r[N]][b|w]`. There is no result for another size, anti-Othello, or what GGS rules out.
[[nodiscard]] std::optional<GameType> to_game_type(std::string_view text);

/// `MAIN/INCREMENT/EXTENSION`, each with its options. In play the main time is what is left, rounded down.
/// An increment that comes every few moves is spread over them.
[[nodiscard]] std::optional<TimeControl> to_clock(std::string_view text);

/// Writes whole seconds as `M:SS`, since the server would take a bare number for minutes.
[[nodiscard]] std::string format_ggs_clock(const TimeControl& clock);

struct Offer {
    std::string id;
    std::string asker;
    std::string asked;  ///< It is empty if the offer is open to anyone.
    std::string type;
    bool is_rated = false;
    bool resumes = false;  ///< It is for a stored match.
    std::optional<TimeControl> asker_clock{};
    std::optional<TimeControl> asked_clock{};
};

/// `ID RATING NAME CLOCK TYPE MODE RATING NAME [CLOCK] [STORED-ID]`
[[nodiscard]] Offer parse_offer(std::string_view text);

struct MatchNotice {
    std::string id;
    std::string first;
    std::string second;
    std::string type;
    std::optional<double> score{};  ///< The first player's, after komi, if the match has been played out.
    std::string interruption{};     ///< `aborted` or `NAME left`, if it has not.

    /// There is none if the match is other people's, which an account can be set to hear of.
    [[nodiscard]] std::optional<std::string> opponent_of(const std::string& name) const;
};

/// `ID RATING NAME RATING NAME TYPE MODE [OUTCOME]`
[[nodiscard]] MatchNotice parse_match_notice(std::string_view text);

/// `ID DAY MONTH YEAR TIME NAME NAME TYPE:l`, from the list of matches that can be resumed.
[[nodiscard]] MatchNotice parse_stored_match(std::string_view text);

/// The players and the board, as each `join` and `update` ends with them.
struct Diagram {
    ByColour<std::string> names{};
    ByColour<std::optional<double>> ratings{};
    ByColour<TimeControl> clocks{};
    bool awaits_bids = false;  ///< The colours of a komi game are still to be settled.
    Position position{};
};

/// A `join` or an `update`.
struct GameReport {
    std::string id;
    double komi = 0;
    std::optional<Diagram> start{};  ///< Only a `join` after the first move has it.
    std::vector<Ply> plies{};        ///< A move that cannot be read is `Move::none`.
    Diagram now{};
};

[[nodiscard]] GameReport parse_game_report(std::span<const std::string> lines);

}  // namespace outflank::ggs
