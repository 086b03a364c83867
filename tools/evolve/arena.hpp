#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "tools/evolve/parameters.hpp"

namespace outflank {

/// What a formula did in some games.
struct Tally {
    int wins = 0;
    int draws = 0;
    int losses = 0;
    std::int64_t opposing_discs = 0;

    // If asked for, these count how often each square was one of several legal moves, and was chosen.
    std::array<int, square_count> offered{};
    std::array<int, square_count> chosen{};

    [[nodiscard]] int games() const { return wins + draws + losses; }
    [[nodiscard]] double score() const { return (wins + draws / 2.0) / games(); }

    /// The fraction of the times that the square was offered in which it was chosen; 0 if it never was
    /// offered.
    [[nodiscard]] double preference(Square square) const;
};

/// Plays formulas against a trial's opponents. Each thread has its own arena.
class Arena {
public:
    enum class Detail : std::uint8_t { results, squares };

    explicit Arena(const Trial& trial);

    /// The same seed gives every formula the same random numbers, as far as their games stay alike.
    [[nodiscard]] Tally play(const Formula& formula, int games, std::uint64_t seed,
                             Detail detail = Detail::results);

private:
    const Trial& trial_;
    std::vector<std::unique_ptr<Strategy>>
        strategies_;  ///< One for each opponent. It is null for `random`, which the arena plays itself.
};

}  // namespace outflank
