#pragma once

#include <optional>

#include "engine/game/clock.hpp"
#include "engine/search/request.hpp"

namespace outflank {

/// The next move's share of a clock.
[[nodiscard]] TimeShare share_of(const Clock& clock, int empties);

/// When a search must end, whatever it is doing.
[[nodiscard]] std::optional<Seconds> time_allowed(const Limits& limits);

/// Whether a clock leaves room for another pass. `unsettled` says that the last one changed its mind.
[[nodiscard]] bool has_time_for_iteration(TimeShare share, Seconds elapsed, bool unsettled);

}  // namespace outflank
