#pragma once

#include <optional>
#include <string_view>

#include "engine/game/clock.hpp"

namespace outflank {

/// The engine's clock as XBoard describes it. Unlike a period of overtime, unused time is carried over.
class XBoardClock {
public:
    /// Reads `MOVES MINUTES[:SECONDS] INCREMENT`. With 0 moves, the time is for the whole game.
    void set_level(std::string_view arguments);

    void set_move_time(std::string_view seconds);
    void set_remaining(std::string_view centiseconds);
    void restart();

    /// There is no clock until the host has named a time.
    [[nodiscard]] std::optional<Clock> for_move(int moves_made) const;

    /// Charges the move that followed `moves_made` others, for a host that does not say what is left.
    void spend(Seconds time, int moves_made);

private:
    std::optional<Seconds> move_time_;
    std::optional<Seconds> base_;
    int moves_per_base_ = 0;
    Seconds increment_{0};
    std::optional<Seconds> remaining_;
};

}  // namespace outflank
