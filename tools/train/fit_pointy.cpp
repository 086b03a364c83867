#include <algorithm>
#include <cmath>

#include "engine/base/parallel.hpp"
#include "tools/train/fit.hpp"

namespace outflank {
namespace {

constexpr float pointy_rate = 0.004F;

/// A weight that is used this often in an epoch is regularised to about half of its fitted value. Rarer ones
/// stay near their starting value: neutral for a pattern, and the pattern's value for a flag state.
constexpr float uses_for_half_trust = 12.0F;

/// Self-play is mostly close games, from which a linear model learns to underrate a large lead. So a
/// position that is this many discs from even counts twice.
constexpr float discs_for_double_weight = 12.0F;

/// Flags are trained after the patterns, as Kreuzer proposes.
enum class Round : std::uint8_t { patterns, flags };

/// Gradient descent on the table of one stage.
class StageTrainer {
public:
    /// Counts how often each weight is used, which sets how strongly it is regularised.
    void count_uses(const std::array<Pointy::Term, Pointy::term_count>& terms) {
        for (const Pointy::Term& term : terms) {
            ++at(term.plain).uses;
            if (term.flagged != term.plain) ++at(term.flagged).uses;
        }
    }

    /// A flag state's weight is kept as its difference from the plain pattern's, so that it starts from it.
    float descend(const std::array<Pointy::Term, Pointy::term_count>& terms, float label, float rate,
                  Round round) {
        const auto has_flag = [&](Pointy::Term term) {
            return round == Round::flags && term.flagged != term.plain;
        };
        float error = -label;
        for (const Pointy::Term& term : terms)
            error += at(term.plain).value + (has_flag(term) ? at(term.flagged).value : 0);
        const float push = error * (1 + std::abs(label) / discs_for_double_weight);
        const auto step = [&](Weight& weight) {
            weight.value -= rate * (push + weight.value * uses_for_half_trust / std::max(weight.uses, 1.0F));
        };
        for (const Pointy::Term& term : terms) {
            step(at(term.plain));
            if (has_flag(term)) step(at(term.flagged));
        }
        return error;
    }

    void append_to(Pointy::Parameters& parameters) const {
        for (const Weight& weight : weights_) {
            const float steps = std::clamp(weight.value * steps_per_disc, -32767.0F, 32767.0F);
            parameters.push_back(static_cast<std::int16_t>(std::lround(steps)));
        }
    }

private:
    struct Weight {
        float value = 0;  ///< In discs.
        float uses = 0;
    };

    Weight& at(int weight) { return weights_[static_cast<std::size_t>(weight)]; }

    std::vector<Weight> weights_ = std::vector<Weight>(Pointy::weights_per_stage());
};

std::array<Pointy::Term, Pointy::term_count> terms_of(Board board) {
    return Pointy::terms(IndexedBoard(board), Mobility::of(board));
}

/// Calls `use(stage, sample, share of the lot before it)` for every sample. The stages have nothing in
/// common, so they run side by side.
template <class Use>
void by_stage(std::span<const Sample> lot, int threads, Use use) {
    parallel_for(Pointy::stages, threads, [&](std::size_t stage, int /*thread*/) {
        for (std::size_t i = 0; i < lot.size(); ++i) {
            if (Pointy::stage(lot[i].board) == stage)
                use(stage, lot[i], static_cast<double>(i) / static_cast<double>(lot.size()));
        }
    });
}

}  // namespace

Pointy fit_pointy(const Corpus& corpus, const FitOptions& options) {
    Random random(options.seed);
    std::vector<StageTrainer> stages(Pointy::stages);
    corpus.run_epoch(random, [&](std::span<const Sample> lot, double /*from*/, double /*to*/) {
        by_stage(lot, options.threads, [&](std::size_t stage, const Sample& sample, double /*done*/) {
            stages[stage].count_uses(terms_of(sample.board));
        });
    });
    const int total_epochs = options.epochs * (options.flags ? 2 : 1);
    for (int epoch = 0; epoch < total_epochs; ++epoch) {
        const Round round = epoch < options.epochs ? Round::patterns : Round::flags;
        corpus.run_epoch(random, [&](std::span<const Sample> lot, double from, double to) {
            std::array<std::array<double, 8>, Pointy::stages>
                squared_errors{};  // Each has its own cache line.
            by_stage(lot, options.threads, [&](std::size_t stage, const Sample& sample, double done) {
                const double left = 1 - (epoch % options.epochs + std::lerp(from, to, done)) / options.epochs;
                const float error =
                    stages[stage].descend(terms_of(sample.board), static_cast<float>(in_discs(sample.label)),
                                          pointy_rate * static_cast<float>(options.rate * left), round);
                squared_errors[stage][0] += static_cast<double>(error * error);
            });
            double total = 0;
            for (const auto& line : squared_errors) total += line[0];
            options.on_progress((epoch + to) / total_epochs,
                                std::sqrt(total / static_cast<double>(lot.size())));
        });
    }
    Pointy::Parameters parameters;
    for (const StageTrainer& stage : stages) stage.append_to(parameters);
    return Pointy(std::move(parameters));
}

}  // namespace outflank
