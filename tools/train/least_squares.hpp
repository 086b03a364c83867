#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace outflank {

/// A linear fit to any number of observations, kept as its normal equations.
class LeastSquares {
public:
    explicit LeastSquares(std::size_t unknowns) : products_(unknowns * unknowns), targets_(unknowns) {}

    void add(std::span<const double> inputs, double target);

    /// A positive `ridge` holds near zero the weight of an input that the observations seldom vary.
    [[nodiscard]] std::vector<double> solve(double ridge) const;

private:
    std::vector<double> products_;
    std::vector<double> targets_;
};

}  // namespace outflank
