#pragma once

#include <string>

#include "engine/base/time.hpp"

namespace outflank {

struct TimeControl {
    Seconds main{0};
    Seconds increment{0};    ///< Added after each move.
    Seconds overtime{0};     ///< A period that starts when the main time is gone.
    int overtime_moves = 0;  ///< The period restarts after this many moves. 0 means never.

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

    /// What is left of the main time, or of the present period of overtime. It is negative after a loss on
    /// time.
    [[nodiscard]] Seconds remaining() const { return remaining_; }

    /// The moves still due in this period, or 0 if the remaining time is for all of them.
    [[nodiscard]] int moves_due() const { return moves_due_; }

    /// Charges a move.
    void spend(Seconds time);

    /// Sets the clock to the state that a referee reports, as with GTP's `time_left`.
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

/// Formats minutes and seconds, as in `29:58`, rounded up.
[[nodiscard]] std::string format_clock(Seconds time);

}  // namespace outflank
