#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Arithmetic that scores a move. `black` is the formula's own side, whichever colour it plays.
namespace outflank {

enum class Symbol : std::uint8_t {
    // What is read from the board after the move. `x` and `y` run from 1 to 8, starting at a1.
    black,
    white,
    x,
    y,
    next_board_value,
    black_corners,
    white_corners,
    black_near_corners,
    white_near_corners,
    black_edges,
    white_edges,

    constant,
    plus,
    minus,
    times,
    over  ///< Division by zero gives 1.
};

constexpr auto variable_count = static_cast<std::size_t>(Symbol::constant);

inline constexpr std::array operations{Symbol::plus, Symbol::minus, Symbol::times, Symbol::over};

struct Gene {
    Symbol symbol;
    double value = 0;  ///< Used only by a constant.

    bool operator==(const Gene&) const = default;
    [[nodiscard]] bool is_operation() const { return symbol > Symbol::constant; }
};

[[nodiscard]] std::string to_string(Gene gene);

/// A tree in prefix order, so that every subtree is a run of genes.
using Formula = std::vector<Gene>;
using Subtree = std::span<const Gene>;

constexpr std::size_t most_formula_nodes = 5000;
constexpr int most_formula_depth = 200;

/// The subtree that starts at the front of `genes`.
[[nodiscard]] Subtree first_subtree(Subtree genes);
[[nodiscard]] Subtree left_of(Subtree tree);
[[nodiscard]] Subtree right_of(Subtree tree);

/// A terminal alone has depth 1.
[[nodiscard]] int depth_of(Subtree tree);

[[nodiscard]] Formula joined(Gene operation, Subtree left, Subtree right);

/// Applies an operation to two numbers, or lane by lane to two vectors.
template <class Number>
[[gnu::always_inline]] inline void operate(Symbol operation, const Number& left, const Number& right,
                                           Number& result) {
    switch (operation) {
        case Symbol::plus: result = left + right; break;
        case Symbol::minus: result = left - right; break;
        case Symbol::times: result = left * right; break;
        default: result = right == 0 ? Number{} + 1 : left / right;
    }
}

}  // namespace outflank
