#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/game/clock.hpp"
#include "engine/session/settings.hpp"
#include "protocol/transport/child_process.hpp"

namespace outflank {

/// What the referee speaks to an outside engine. The numbers are part of a match's identity, so they stay.
enum class EngineProtocol : std::uint8_t { gtp, nboard };

/// A player of a match: one of our strategies, or an outside program.
struct PlayerSpec {
    std::string name{};
    PlayerSettings settings{};
    std::optional<TimeControl> time_control{};
    std::optional<Program> program{};
    EngineProtocol protocol = EngineProtocol::gtp;
    std::vector<std::string> init_lines{};

    /// Everything that bears on its play, as text.
    [[nodiscard]] std::string describe() const;
};

/// Reads `sirius`, `strategy=ab-diff,depth=3,name=A` or `command=./ntest x,dir=PATH,protocol=nboard`, laid
/// over `defaults`.
[[nodiscard]] PlayerSpec parse_player(std::string_view text, const PlayerSpec& defaults);

/// Reads `SECONDS[+INCREMENT]`.
[[nodiscard]] TimeControl parse_clock(std::string_view text);

/// Numbers the second and later players that share a name.
void make_names_distinct(std::vector<PlayerSpec>& players);

}  // namespace outflank
