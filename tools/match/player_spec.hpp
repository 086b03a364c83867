#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/game/clock.hpp"
#include "protocol/settings/settings.hpp"
#include "protocol/transport/child_process.hpp"

namespace outflank {

/// What the referee speaks to an outside engine. The numbers are part of a match's identity, so they stay.
enum class EngineProtocol : std::uint8_t { gtp, nboard, cassio, xboard };

/// Tells players apart in a match file, whatever their names.
struct PlayerIdentity {
    std::string id{};  ///< It is empty for a game from a release that recorded none.
    bool depends_on_release = false;

    auto operator<=>(const PlayerIdentity&) const = default;
};

/// A player of a match: one of our strategies, or an outside program.
struct PlayerSpec {
    /// The user gave this, or else it is the strategy's or the program file's. It is part of a match's
    /// identity.
    std::string name{};
    bool is_named_by_user = false;

    /// An engine's name for itself. It may change from one run to the next, so it is no part of the identity.
    std::string own_name{};

    Player settings{};
    Resources resources{};  ///< Each player of a match has threads and a table of its own.
    std::optional<TimeControl> time_control{};
    std::optional<Program> program{};
    EngineProtocol protocol = EngineProtocol::gtp;
    std::vector<std::string> init_lines{};
    std::optional<bool> takes_fractions{};  ///< Without a value, the protocol and the engine's name decide.

    /// The referee has found that the engine reads no clock, and stops its searches for it.
    bool is_paced = false;

    /// What reports and records call it.
    [[nodiscard]] const std::string& shown_name() const { return own_name.empty() ? name : own_name; }

    /// Everything that bears on its play, as text.
    [[nodiscard]] std::string describe() const;
};

/// Reads `sirius`, `./edax`, `strategy=ab-diff,depth=3,name=A` or `command=./ntest
/// x,dir=PATH,protocol=nboard`, laid over `defaults`.
[[nodiscard]] PlayerSpec parse_player(std::string_view text, const PlayerSpec& defaults);

/// Reads `SECONDS[+INCREMENT]`.
[[nodiscard]] TimeControl parse_clock(std::string_view text);

/// What reports call a player of an earlier release, where it may differ from today's player of that name.
[[nodiscard]] std::string as_of_earlier_release(std::string_view name);

/// Numbers the second and later players that share a name.
void make_names_distinct(std::vector<PlayerSpec>& players);

/// Makes what an engine has said fit to be a name: one short line, which comes back unchanged from a match
/// file.
[[nodiscard]] std::string as_player_name(std::string_view text);

/// Drops each own name that would not tell its player from another, as with two builds of one engine.
void drop_ambiguous_own_names(std::vector<PlayerSpec>& players);

}  // namespace outflank
