#pragma once

#include <string>

#include "engine/base/time.hpp"

namespace outflank {

struct TimeControl {
    Seconds main{0};
    Seconds increment{0};    ///< Added after each move.
    Seconds overtime{0};     ///< A period that starts when the main time is gone.
    int overtime_moves = 0;  ///< The period starts afresh after so many moves. With 0 there is only one.

    bool operator==(const TimeControl&) const = default;
};

/// One side's clock.
class Clock {
public:
    constexpr explicit Clock(TimeControl control) : control_(control), remaining_(control.main) {
        run_down(Seconds{0});
    }

    [[nodiscard]] const TimeControl& control() const { return control_; }
    [[nodiscard]] bool in_overtime() const { return in_overtime_; }

    /// Of the main time or of the present period. It is negative once the flag has fallen.
    [[nodiscard]] Seconds remaining() const { return remaining_; }

    /// The moves still due in this period, or 0 if the remaining time is for all of them.
    [[nodiscard]] int moves_due() const { return moves_due_; }

    /// Charges a move.
    void spend(Seconds time);

    /// Takes a referee's word for the state of the clock, as GTP's `time_left` gives it.
    void correct(Seconds remaining, int moves_due);

private:
    constexpr void run_down(Seconds time) {
        remaining_ -= time;
        if (in_overtime_ || remaining_ > Seconds{0} || control_.overtime <= Seconds{0}) return;
        in_overtime_ = true;
        remaining_ += control_.overtime;
        moves_due_ = control_.overtime_moves;
    }

    TimeControl control_;
    Seconds remaining_;
    int moves_due_ = 0;
    bool in_overtime_ = false;
};

/// Such as `29:58`, rounded up.
[[nodiscard]] std::string format_clock(Seconds time);

}  // namespace outflank
