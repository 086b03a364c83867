#pragma once

#include <optional>
#include <string_view>

#include "engine/base/time.hpp"

namespace outflank {

/// How a known engine handles time, where its protocol gives it no way to say so. Each quirk was observed.
struct EngineQuirks {
    bool takes_gtp_fractions = false;
    bool takes_fractions_in_time_left = false;
    bool ignores_gtp_time = false;  ///< It accepts GTP's time commands, but does not obey them.

    /// In overtime it spends the main time of `time_settings` on each move, whatever `time_left` says.
    bool moves_in_main_time = false;

    /// When it keeps its own clock, a move may take this long, however little time is left.
    Seconds least_move_time{0};

    std::optional<bool> reads_nboard_clock{};

    /// It divides by zero at `level 0 BASE INCREMENT`. It still learns of an increment from `time`.
    bool dies_of_xboard_increment = false;
};

/// `name` is what the engine calls itself.
[[nodiscard]] EngineQuirks quirks_of(std::string_view name);

}  // namespace outflank
