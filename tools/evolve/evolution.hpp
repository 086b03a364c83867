#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/evolve/arena.hpp"
#include "tools/evolve/census.hpp"

namespace outflank {

/// Everything that a run needs to resume. A generation's random numbers come from the seed and its number.
struct Checkpoint {
    std::string
        job{};  ///< The run's Fingerprint as JSON. Version 1 has lines of `NAME = VALUE`, then hashes.
    std::vector<Census> history{};
    std::vector<Individual> ranked{};  ///< The last generation, best first.

    [[nodiscard]] std::string encode() const;
    [[nodiscard]] static Checkpoint decode(std::string_view file);
};

/// A run of genetic programming. No result depends on the number of threads.
class Evolution {
public:
    Evolution(const EvolutionParameters& parameters, int threads);

    /// Breeds and measures one more generation.
    void advance(Checkpoint& state);

    /// The best of the last generation owes much to luck, so its leaders play off over more games.
    [[nodiscard]] Formula winner(const Checkpoint& state);

    /// Plays games that had no part in choosing the formula.
    [[nodiscard]] Tally judge(const Formula& formula);

private:
    [[nodiscard]] std::vector<Individual> rank(std::vector<Formula> formulas, int rounds, std::uint64_t seed);

    const EvolutionParameters& parameters_;
    std::vector<Arena> arenas_;
};

}  // namespace outflank
