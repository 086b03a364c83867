#pragma once

#include <cmath>
#include <compare>

namespace outflank {

/// An integer that mixes only with others of its own `Unit`.
template <class Unit>
struct Quantity {
    int value;

    constexpr auto operator<=>(const Quantity&) const = default;
    constexpr Quantity operator-() const { return {-value}; }
    constexpr Quantity operator+(Quantity other) const { return {value + other.value}; }
    constexpr Quantity operator-(Quantity other) const { return {value - other.value}; }
    constexpr Quantity operator*(int factor) const { return {value * factor}; }
};

/// A final margin for the mover, with the empty squares going to the winner. It is always even.
using Discs = Quantity<struct WholeDiscs>;

/// An estimate of that margin, in 1/128 of a disc.
using Score = Quantity<struct FractionalDiscs>;

constexpr int steps_per_disc = 128;
constexpr Discs best_result{64};

constexpr Score to_score(Discs discs) {
    return {discs.value * steps_per_disc};
}

constexpr double in_discs(Score score) {
    return static_cast<double>(score.value) / steps_per_disc;
}

inline Score nearest_score(double discs) {
    return {static_cast<int>(std::lround(discs * steps_per_disc))};
}

/// The possible result that is nearest to `score`.
constexpr Discs nearest_result(Score score) {
    const int above_worst = (score + to_score(best_result)).value;
    return Discs{(above_worst + steps_per_disc) / (2 * steps_per_disc) * 2} - best_result;
}

/// Beyond every real score.
constexpr Score infinite_score = to_score(best_result + Discs{2});

/// An evaluation stays short of 64, so that a search prefers a wipe-out that it can see.
constexpr Score best_estimate = to_score(best_result - Discs{1});

}  // namespace outflank
