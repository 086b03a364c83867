#pragma once

#include <array>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/game/game.hpp"
#include "tools/match/player_spec.hpp"

namespace outflank {

/// The ways to lose a game without playing it out.
enum class Fault : std::uint8_t { crash, hang, flood, illegal, time, protocol, resignation };

constexpr std::array<std::string_view, 7> fault_names{"crash", "hang",     "flood",      "illegal-move",
                                                      "time",  "protocol", "resignation"};

constexpr std::string_view to_string(Fault fault) {
    return fault_names[static_cast<std::size_t>(fault)];
}

/// Thrown by, or about, the player who thereby loses.
struct Forfeit {
    Fault fault;
    std::string detail;
};

/// Thrown when the match is stopped. The unfinished game does not count.
struct Abandoned {};

/// What a clock charges for a move.
enum class Meter : std::uint8_t { wall, cpu };

/// What the referee learns of an engine before the first game.
struct Introduction {
    std::string name{};  ///< What the engine calls itself, if anything.
    bool needs_pacing = false;
    std::vector<std::string> warnings{};
};

/// A player as the referee sees it.
class Contestant {
public:
    Contestant() = default;
    Contestant(const Contestant&) = delete;
    Contestant& operator=(const Contestant&) = delete;
    virtual ~Contestant() = default;

    /// Starts an outside engine for the first time. It is an Error if that fails, since no game is to blame.
    virtual void start() {}

    /// This is called once in a match, after `start`. It is an Error if the player cannot have a fair game.
    [[nodiscard]] virtual Introduction introduce() { return {}; }

    /// `opening` holds the start and any imposed moves. This is not on the clock.
    virtual void start_game(const Game& opening, std::uint64_t seed) = 0;

    /// The mover always has a legal move: the referee plays the forced passes.
    [[nodiscard]] virtual Ply move(const Game& game, const std::optional<Clock>& clock) = 0;

    /// Returns the processor time that it has used since the start of the game.
    [[nodiscard]] virtual Seconds cpu_time() const = 0;

    /// How far the player may overrun its clock in a game. It is not told of this margin.
    [[nodiscard]] virtual Seconds margin() const { return Seconds{0}; }

    /// After a fault, the next game gets a fresh engine.
    virtual void discard() {}
};

/// The spec must outlive the contestant.
[[nodiscard]] std::unique_ptr<Contestant> make_own_contestant(const PlayerSpec& spec, std::stop_token stop);

}  // namespace outflank
