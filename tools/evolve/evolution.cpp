#include "tools/evolve/evolution.hpp"

#include <algorithm>
#include <tuple>

#include "engine/base/bytes.hpp"
#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/formula/formula_text.hpp"

namespace outflank {
namespace {

/// The two versions differ only in the text of `Checkpoint::job`.
constexpr Envelope checkpoint_envelope{.magic = "OFLKEVOL", .version = 2, .description = "checkpoint"};

// These random streams come after those of the generations.
constexpr std::uint64_t play_off_stream = std::uint64_t{1} << 32;
constexpr std::uint64_t judging_stream = play_off_stream + 1;

}  // namespace

std::string Checkpoint::encode() const {
    ByteWriter body;
    body.put_text(job);
    body.put<std::uint64_t>(history.size());
    for (const Census& census : history) {
        body.put(std::array{census.fitness, census.nodes, census.depth});
        body.put(census.variety);
        body.put<std::uint64_t>(census.uses.size());
        body.put_all<std::uint64_t>(census.uses);
    }
    for (const Individual& each : ranked) {
        body.put(each.fitness);
        body.put_text(format_formula(each.formula));
    }
    return checkpoint_envelope.seal(body.bytes());
}

Checkpoint Checkpoint::decode(std::string_view file) {
    ByteReader body(checkpoint_envelope.or_older(file).open(file));
    Checkpoint state{.job = std::string(body.get_text())};
    for (auto generations = body.get<std::uint64_t>(); generations > 0; --generations) {
        const auto [fitness, nodes, depth] = body.get<std::array<Census::Spread, 3>>();
        Census census{.fitness = fitness, .nodes = nodes, .depth = depth, .variety = body.get<double>()};
        for (auto terminals = body.get<std::uint64_t>(); terminals > 0; --terminals)
            census.uses.push_back(body.get<std::uint64_t>());
        state.history.push_back(std::move(census));
    }
    while (!body.at_end()) {
        const auto fitness = body.get<std::int64_t>();
        state.ranked.push_back({parse_formula(body.get_text()), fitness});
    }
    const bool is_ranked = std::ranges::is_sorted(state.ranked, {}, &Individual::fitness);
    if (state.history.empty() || state.ranked.empty() || !is_ranked || state.ranked.front().fitness < 0) {
        throw Error("the checkpoint is damaged: it holds no ranked generation");
    }
    return state;
}

Evolution::Evolution(const EvolutionParameters& parameters, int threads) : parameters_(parameters) {
    for (int i = 0; i < threads; ++i) arenas_.emplace_back(parameters.trial);
}

void Evolution::advance(Checkpoint& state) {
    const Breeding& breeding = parameters_.breeding;
    Random random(derive_seed(parameters_.seed, state.history.size()));
    std::vector<Formula> formulas = state.history.empty() ? first_generation(breeding, random)
                                                          : next_generation(state.ranked, breeding, random);
    state.ranked = rank(std::move(formulas), 1, random.next());
    state.history.push_back(Census::of(state.ranked, breeding.terminals));
}

Formula Evolution::winner(const Checkpoint& state) {
    constexpr int rounds = 20;
    std::vector<Formula> leaders;
    for (std::size_t i = 0; i <= state.ranked.size() / 10; ++i) leaders.push_back(state.ranked[i].formula);
    return rank(std::move(leaders), rounds, derive_seed(parameters_.seed, play_off_stream)).front().formula;
}

Tally Evolution::judge(const Formula& formula) {
    return arenas_.front().play(formula, parameters_.judging_games,
                                derive_seed(parameters_.seed, judging_stream), Arena::Detail::squares);
}

std::vector<Individual> Evolution::rank(std::vector<Formula> formulas, int rounds, std::uint64_t seed) {
    std::vector<Individual> ranked(formulas.size());
    parallel_for(formulas.size(), static_cast<int>(arenas_.size()), [&](std::size_t i, int thread) {
        const Tally tally = arenas_[static_cast<std::size_t>(thread)].play(
            formulas[i], rounds * parameters_.trial.games, seed);
        const std::int64_t penalty =
            parameters_.complexity_affects_fitness ? rounds * std::ssize(formulas[i]) : 0;
        ranked[i] = {std::move(formulas[i]), tally.opposing_discs + penalty};
    });
    std::ranges::stable_sort(
        ranked, {}, [](const Individual& each) { return std::tuple(each.fitness, each.formula.size()); });
    return ranked;
}

}  // namespace outflank
