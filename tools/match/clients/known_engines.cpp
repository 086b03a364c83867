#include "tools/match/clients/known_engines.hpp"

#include <array>
#include <string>
#include <utility>

#include "engine/base/text.hpp"

namespace outflank {

EngineQuirks quirks_of(std::string_view name) {
    static constexpr auto known = std::to_array<std::pair<std::string_view, EngineQuirks>>({
        {"outflank",
         {.takes_gtp_fractions = true, .takes_fractions_in_time_left = true, .reads_nboard_clock = true}},
        {"edax",
         {.takes_fractions_in_time_left = true,
          .moves_in_main_time = true,
          .least_move_time = Seconds{0.1},
          .reads_nboard_clock = false,
          .dies_of_xboard_increment = true}},
        {"ntest", {.reads_nboard_clock = false}},
        {"gtp grhino", {.ignores_gtp_time = true}},
    });
    const std::string plain = lower_case(name);
    for (const auto& [start, quirks] : known) {
        if (plain.starts_with(start)) return quirks;
    }
    return {};
}

}  // namespace outflank
