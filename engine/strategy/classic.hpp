#pragma once

#include "engine/strategy/strategy.hpp"

/// The seven strategies of Peter Norvig's "Paradigms of Artificial Intelligence Programming", chapter 18.
namespace outflank {

enum class Method : std::uint8_t { maximise, minimax, alpha_beta };
enum class Measure : std::uint8_t { difference, weighted };

/// What a won game is worth, whatever the margin.
constexpr int classic_win = 20'000;

[[nodiscard]] std::unique_ptr<Strategy> make_random(const StrategyOptions& options);
[[nodiscard]] std::unique_ptr<Strategy> make_classic(Method method, Measure measure, MoveOrder order);

template <Method HowToSearch, Measure WhatToCount>
[[nodiscard]] std::unique_ptr<Strategy> make_classic(const StrategyOptions& options) {
    return make_classic(HowToSearch, WhatToCount, options.move_order);
}

}  // namespace outflank
