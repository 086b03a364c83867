#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/formula/formula.hpp"
#include "engine/game/position.hpp"
#include "engine/player/player.hpp"
#include "engine/strategy/registry.hpp"

namespace outflank {

enum class Selection : std::uint8_t { tournament, proportional };

/// How one generation makes the next.
struct Breeding {
    std::vector<Gene> terminals{};
    int population{};
    Selection selection{};
    int tournament_size{};
    int elite{};         ///< This many of the best survive unchanged.
    double crossover{};  ///< The probability that a child has two parents.
    double mutation{};   ///< The probability that a child is then mutated.
    int creation_depth{};
    int most_depth{};
    int most_nodes{};
};

struct Opponent {
    Player player;  ///< It plays by its strategy, limits, naivety and noise, without a book.
    SearchResources resources{};
};

/// The games by which a formula is measured.
struct Trial {
    std::vector<Opponent> opponents{};  ///< They take turns, two games each.
    std::optional<Colour> colour{};     ///< The formula plays this side, or else each in turn.
    int random_plies{};  ///< Random opening moves vary the games against a deterministic opponent.
    int games{};
};

struct EvolutionParameters {
    Breeding breeding{};
    Trial trial{};
    bool complexity_affects_fitness{};  ///< If true, each node counts as one of the opponent's discs.
    int generations{};
    int judging_games{};
    std::uint64_t seed{};
};

}  // namespace outflank
