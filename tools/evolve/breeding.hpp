#pragma once

#include <vector>

#include "engine/base/random.hpp"
#include "tools/evolve/parameters.hpp"

/// The operators of genetic programming, after Koza.
namespace outflank {

struct Individual {
    Formula formula;
    std::int64_t fitness = 0;  ///< Lower is better.
};

/// Ramped half-and-half: every depth from 2 to the limit, half of the trees full and half grown freely.
[[nodiscard]] std::vector<Formula> first_generation(const Breeding& breeding, Random& random);

/// `ranked` has the best first.
[[nodiscard]] std::vector<Formula> next_generation(const std::vector<Individual>& ranked,
                                                   const Breeding& breeding, Random& random);

/// A random tree with the given number of operations, and one terminal more.
[[nodiscard]] Formula random_formula(int operation_count, const std::vector<Gene>& terminals, Random& random);

}  // namespace outflank
