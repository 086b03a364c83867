#include "tools/train/least_squares.hpp"

// The systems are tiny. Plain arithmetic compiles faster, and has the same order on every processor.
#define EIGEN_DONT_VECTORIZE
#include <Eigen/Cholesky>

namespace outflank {

void LeastSquares::add(std::span<const double> inputs, double target) {
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        targets_[i] += inputs[i] * target;
        for (std::size_t j = 0; j < inputs.size(); ++j)
            products_[i * inputs.size() + j] += inputs[i] * inputs[j];
    }
}

std::vector<double> LeastSquares::solve(double ridge) const {
    const Eigen::Index size = std::ssize(targets_);
    Eigen::MatrixXd products = Eigen::MatrixXd::Map(products_.data(), size, size);
    products.diagonal().array() += ridge;
    const Eigen::VectorXd weights = products.ldlt().solve(Eigen::VectorXd::Map(targets_.data(), size));
    return {weights.begin(), weights.end()};
}

}  // namespace outflank
