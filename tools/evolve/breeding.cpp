#include "tools/evolve/breeding.hpp"

#include <algorithm>
#include <set>

#include "engine/formula/formula_text.hpp"

namespace outflank {
namespace {

/// How often a variation that is too large, or not new, is tried again.
constexpr int attempts = 10;

Gene random_operation(Random& random) {
    return {operations[random.below(operations.size())]};
}

Gene random_terminal(const std::vector<Gene>& terminals, Random& random) {
    return terminals[random.below(terminals.size())];
}

class Breeder {
public:
    Breeder(const Breeding& breeding, Random& random) : breeding_(breeding), random_(random) {}

    Formula create(int depth, bool is_full) {
        const bool ends = depth == 1 || (!is_full && random_.chance(0.5));
        return ends ? Formula{random_terminal(breeding_.terminals, random_)} : create_branch(depth, is_full);
    }

    Formula create_branch(int depth, bool is_full) {
        const Gene operation = random_operation(random_);
        const Formula left = create(depth - 1, is_full);
        return joined(operation, left, create(depth - 1, is_full));
    }

    Formula child_of(const std::vector<Individual>& ranked) {
        const Formula& mother = select(ranked);
        for (int i = 0; i < attempts; ++i) {
            Formula child =
                random_.chance(breeding_.crossover) ? graft(mother, random_subtree(select(ranked))) : mother;
            if (random_.chance(breeding_.mutation)) child = mutate(std::move(child));
            if (fits(child)) return child;
        }
        return mother;
    }

    [[nodiscard]] bool fits(const Formula& formula) const {
        return std::ssize(formula) <= breeding_.most_nodes && depth_of(formula) <= breeding_.most_depth;
    }

private:
    const Formula& select(const std::vector<Individual>& ranked) {
        if (breeding_.selection == Selection::tournament) {
            std::size_t best = ranked.size();
            for (int i = 0; i < breeding_.tournament_size; ++i)
                best = std::min(best, random_.below(ranked.size()));
            return ranked[best].formula;
        }
        // Rejection sampling picks in proportion to 1 / (1 + fitness).
        for (;;) {
            const Individual& drawn = ranked[random_.below(ranked.size())];
            if (random_.chance(static_cast<double>(1 + ranked.front().fitness) /
                               static_cast<double>(1 + drawn.fitness)))
                return drawn.formula;
        }
    }

    /// Half of all nodes are terminals, and swapping those achieves little, so nine picks in ten are not.
    Subtree random_subtree(const Formula& formula) {
        const bool wants_operation = formula.size() > 1 && random_.chance(0.9);
        for (;;) {
            const std::size_t place = random_.below(formula.size());
            if (formula[place].is_operation() == wants_operation)
                return first_subtree(Subtree(formula).subspan(place));
        }
    }

    /// Returns `stock` with `scion` in place of a random subtree.
    Formula graft(const Formula& stock, Subtree scion) {
        const Subtree cut = random_subtree(stock);
        Formula result(stock.data(), cut.data());
        result.insert(result.end(), scion.begin(), scion.end());
        result.insert(result.end(), cut.data() + cut.size(), stock.data() + stock.size());
        return result;
    }

    /// A mutation grows a new subtree, or swaps one gene for another of its kind.
    Formula mutate(Formula formula) {
        if (random_.chance(0.5)) return graft(formula, create_branch(4, false));
        Gene& gene = formula[random_.below(formula.size())];
        gene =
            gene.is_operation() ? random_operation(random_) : random_terminal(breeding_.terminals, random_);
        return formula;
    }

    const Breeding& breeding_;
    Random& random_;
};

}  // namespace

std::vector<Formula> first_generation(const Breeding& breeding, Random& random) {
    Breeder breeder(breeding, random);
    std::vector<Formula> formulas;
    std::set<std::string> seen;
    for (int i = 0; i < breeding.population; ++i) {
        int depth = 2 + i / 2 % (breeding.creation_depth - 1);
        for (int attempt = 1;; ++attempt) {
            Formula formula = breeder.create_branch(depth, i % 2 == 0);
            if (!breeder.fits(formula)) {
                depth = std::max(2, depth - 1);
            } else if (seen.insert(format_formula(formula)).second || attempt >= attempts) {
                formulas.push_back(std::move(formula));
                break;
            }
        }
    }
    return formulas;
}

std::vector<Formula> next_generation(const std::vector<Individual>& ranked, const Breeding& breeding,
                                     Random& random) {
    Breeder breeder(breeding, random);
    std::vector<Formula> formulas;
    formulas.reserve(ranked.size());
    // However small the population, most of it is new.
    const auto elite = static_cast<std::size_t>(std::min(breeding.elite, breeding.population / 2));
    for (std::size_t i = 0; i < ranked.size(); ++i)
        formulas.push_back(i < elite ? ranked[i].formula : breeder.child_of(ranked));
    return formulas;
}

Formula random_formula(int operation_count, const std::vector<Gene>& terminals, Random& random) {
    if (operation_count == 0) return {random_terminal(terminals, random)};
    const Gene operation = random_operation(random);
    const int on_left = random.below(operation_count);
    const Formula left = random_formula(on_left, terminals, random);
    return joined(operation, left, random_formula(operation_count - 1 - on_left, terminals, random));
}

}  // namespace outflank
