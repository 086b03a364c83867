#pragma once

#include <optional>

#include "engine/game/clock.hpp"
#include "engine/search/cost.hpp"
#include "engine/search/request.hpp"

namespace outflank {

/// With nothing else to go by, a move takes about a second.
constexpr TimeShare default_time{.target = Seconds{1.0}, .most = Seconds{1.2}, .least = Seconds{1.0}};

/// The next move's share of a clock, for a search that does `speed` nodes a second in the midgame.
[[nodiscard]] TimeShare share_of(const Clock& clock, int empties, double speed = typical::nodes_per_second);

/// When a search must end, whatever it is doing.
[[nodiscard]] std::optional<Seconds> time_allowed(const Limits& limits);

/// Whether a clock leaves room for another iteration, for a move that deserves `difficulty` times its share.
[[nodiscard]] bool has_time_for_iteration(const TimeShare& share, Seconds elapsed, double difficulty = 1);

/// The depth that a midgame search can expect to finish within the limits on a slow core. It decides whether
/// the book is used, so it must be the same on every machine.
[[nodiscard]] int expected_depth(const Limits& limits);

}  // namespace outflank
