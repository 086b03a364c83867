#include "engine/formula/simplify.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace outflank {
namespace {

/// The exponents of two between which a subtree's value lies, unless it is zero.
struct Magnitude {
    double least;
    double most;
    bool is_finite;
};

Magnitude magnitude_of(Subtree tree) {
    const Gene root = tree.front();
    if (root.symbol < Symbol::constant) return {0, 6, true};
    if (root.symbol == Symbol::constant) {
        const double power = root.value == 0 ? 0 : std::logb(root.value);
        return {power, power + 1, true};
    }
    const Magnitude left = magnitude_of(left_of(tree));
    const Magnitude right = magnitude_of(right_of(tree));
    // A difference can cancel down to the last digit.
    double least = std::min(left.least, right.least) - std::numeric_limits<double>::digits;
    double most = std::max(left.most, right.most) + 1;
    if (root.symbol == Symbol::times) {
        least = left.least + right.least;
        most = left.most + right.most;
    } else if (root.symbol == Symbol::over) {
        least = std::min(left.least - right.most, 0.0);
        most = std::max(left.most - right.least, 0.0);
    }
    return {least, most,
            left.is_finite && right.is_finite && most < std::numeric_limits<double>::max_exponent};
}

Formula constant(double value) {
    return {{Symbol::constant, value}};
}

Formula simply_joined(Gene operation, const Formula& left, const Formula& right) {
    if (left.front().symbol == Symbol::constant && right.front().symbol == Symbol::constant) {
        double value = 0;
        operate(operation.symbol, left.front().value, right.front().value, value);
        if (std::isfinite(value)) return constant(value);
    }
    const bool is_sum = operation.symbol == Symbol::plus || operation.symbol == Symbol::minus;
    const bool commutes = operation.symbol == Symbol::plus || operation.symbol == Symbol::times;
    const Formula neutral = constant(is_sum ? 0 : 1);
    if (right == neutral) return left;
    if (left == neutral && commutes) return right;
    if (operation.symbol == Symbol::over && right == constant(0)) return constant(1);

    // These would not hold for an operand that overflows.
    if (magnitude_of(left).is_finite && magnitude_of(right).is_finite) {
        if (left == right && !commutes) return constant(is_sum ? 0 : 1);
        if (operation.symbol == Symbol::times && (left == constant(0) || right == constant(0)))
            return constant(0);
    }
    return joined(operation, left, right);
}

}  // namespace

Formula simplified(Subtree formula) {
    if (!formula.front().is_operation()) return {formula.front()};
    return simply_joined(formula.front(), simplified(left_of(formula)), simplified(right_of(formula)));
}

}  // namespace outflank
