#include "tools/evolve/census.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "engine/formula/formula_text.hpp"

namespace outflank {

Census Census::of(const std::vector<Individual>& ranked, const std::vector<Gene>& terminals) {
    const auto size = static_cast<double>(ranked.size());
    const auto spread = [&](auto measure) {
        double total = 0;
        for (const Individual& each : ranked) total += static_cast<double>(measure(each));
        return Spread{static_cast<double>(measure(ranked.front())), total / size,
                      static_cast<double>(measure(ranked.back()))};
    };
    std::set<std::string> distinct;
    std::vector<std::uint64_t> uses(terminals.size());
    for (const Individual& each : ranked) {
        distinct.insert(format_formula(each.formula));
        for (std::size_t i = 0; i < uses.size(); ++i)
            uses[i] += static_cast<std::uint64_t>(std::ranges::count(each.formula, terminals[i]));
    }
    return {.fitness = spread([](const Individual& each) { return each.fitness; }),
            .nodes = spread([](const Individual& each) { return each.formula.size(); }),
            .depth = spread([](const Individual& each) { return depth_of(each.formula); }),
            .variety = static_cast<double>(distinct.size()) / size,
            .uses = uses};
}

std::string format_csv(const std::vector<Census>& history, const std::vector<Gene>& terminals) {
    std::string text = "generation";
    for (const char* name : {"fitness", "nodes", "depth"})
        text += fmt::format(",best_{0},average_{0},worst_{0}", name);
    text += ",variety";
    for (const Gene terminal : terminals) text += ",uses_" + to_string(terminal);
    for (std::size_t generation = 0; generation < history.size(); ++generation) {
        const Census& census = history[generation];
        text += fmt::format("\n{}", generation);
        for (const Census::Spread& spread : {census.fitness, census.nodes, census.depth}) {
            text += fmt::format(",{:.0f},{:.2f},{:.0f}", spread.best, spread.average, spread.worst);
        }
        text += fmt::format(",{:.3f}", census.variety);
        for (const std::uint64_t uses : census.uses) text += fmt::format(",{}", uses);
    }
    return text + '\n';
}

}  // namespace outflank
