#pragma once

#include <cstdint>
#include <vector>

#include "engine/search/cost.hpp"
#include "engine/search/schedule.hpp"

namespace outflank {

/// What a finished iteration cost and found.
struct IterationReport {
    Iteration iteration;
    Seconds elapsed;      ///< Since the search began.
    std::uint64_t nodes;  ///< Since the search began.
    bool changed_move;
    /// The part of this iteration's nodes that went on the leading move. It is near 1 if the others were
    /// easily refuted, and low if one of them is close.
    double leader_share;
};

/// Decides which of its planned iterations a search runs, from what the earlier ones cost.
class TimeManager {
public:
    enum class Advice : std::uint8_t { run, skip, stop };

    /// If only the best move matters, an obvious one gets less of the clock and a close one more.
    TimeManager(const Limits& limits, int empties, bool wants_move_only,
                double speed = typical::nodes_per_second)
        : limits_(limits), empties_(empties), wants_move_only_(wants_move_only), speed_(speed) {}

    void record(const IterationReport& report) { reports_.push_back(report); }

    [[nodiscard]] Advice advise(Iteration next) const;

private:
    [[nodiscard]] double difficulty() const;
    [[nodiscard]] bool can_afford_the_end() const;
    [[nodiscard]] bool clock_allows(Iteration next) const;

    Limits limits_;
    int empties_;
    bool wants_move_only_;
    double speed_;
    std::vector<IterationReport> reports_;
};

}  // namespace outflank
