#include "protocol/xboard/xboard_clock.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/base/values.hpp"

namespace outflank {
namespace {

constexpr double longest_xboard_time = 1e9;

/// A bare number is minutes.
Seconds parse_base_time(std::string_view text) {
    return parse_seconds(text, Seconds(longest_xboard_time)) *
           (text.find(':') == std::string_view::npos ? 60 : 1);
}

}  // namespace

void XBoardClock::set_level(std::string_view arguments) {
    const std::vector<std::string> words = split_words(arguments);
    if (words.size() != 3) throw Error("the form is 'level MOVES MINUTES[:SECONDS] INCREMENT'");
    const int moves = parse_int(words[0], 0, 1'000'000);
    const Seconds base = parse_base_time(words[1]);
    increment_ = Seconds(parse_real(words[2], 0, longest_xboard_time));
    moves_per_base_ = moves;
    base_ = base;
    move_time_.reset();
    restart();
}

void XBoardClock::set_move_time(std::string_view seconds) {
    move_time_ = Seconds(parse_real(seconds, 0, longest_xboard_time));
}

void XBoardClock::set_remaining(std::string_view centiseconds) {
    remaining_ =
        Seconds(parse_real(centiseconds, -100 * longest_xboard_time, 100 * longest_xboard_time) / 100);
}

void XBoardClock::restart() {
    remaining_ = base_;
}

std::optional<Clock> XBoardClock::for_move(int moves_made) const {
    if (move_time_) return Clock({.overtime = *move_time_, .overtime_moves = 1});
    if (!remaining_) return std::nullopt;
    const Seconds left = std::max(*remaining_, Seconds{0});
    if (moves_per_base_ == 0) return Clock({.main = left, .increment = increment_});
    return Clock({.increment = increment_,
                  .overtime = left,
                  .overtime_moves = moves_per_base_ - moves_made % moves_per_base_});
}

void XBoardClock::spend(Seconds time, int moves_made) {
    if (!remaining_ || move_time_) return;
    *remaining_ += increment_ - time;
    if (moves_per_base_ > 0 && (moves_made + 1) % moves_per_base_ == 0) *remaining_ += base_.value();
}

}  // namespace outflank
