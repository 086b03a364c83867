#include "tools/train/training.hpp"

#include <fmt/format.h>

#include "engine/base/error.hpp"
#include "tools/train/learning/corpus_fit.hpp"

namespace outflank {
namespace {

void add_to_record(Weights& weights, const std::string& line, const TrainingContext& context) {
    weights.record += line + '\n';
    context.on_step(line);
}

}  // namespace

FitOptions on_context(FitOptions options, const std::string& activity, const TrainingContext& context) {
    options.threads = context.threads;
    options.device = context.device;
    options.on_progress = [activity, also = options.on_progress, &context](double done, double error) {
        also(done, error);
        context.on_progress(fmt::format("{}, error {:.3f}", activity, error), done);
    };
    return options;
}

Weights run_fit(const Corpus& corpus, const Weights* start, const FitJob& job,
                const TrainingContext& context) {
    FitOptions options = job.options;
    double training_error = 0;
    options.on_progress = [&](double /*done*/, double error) { training_error = error; };
    options = on_context(options, "fitting", context);
    const Network* network = start != nullptr ? std::get_if<Network>(&start->evaluation) : nullptr;
    const bool is_pointy = job.model == Model::pointy;
    using Evaluation = decltype(Weights::evaluation);
    const bool goes_on = start != nullptr && start->model() == job.model;
    Weights weights{.evaluation = is_pointy ? Evaluation(fit_pointy(corpus, options))
                                            : Evaluation(trainer::fit_network(corpus, network, options)),
                    .errors = goes_on ? start->errors : ErrorModel{},
                    .record = (start != nullptr ? start->record : "") + job.games,
                    .policy = goes_on ? start->policy : nullptr};
    add_to_record(
        weights,
        fmt::format(
            "fit {}{}: {} positions, lambda {}, epochs {}, rate {}, seed {}; error {:.3f}, held out {:.3f}",
            to_string(job.model), is_pointy && !options.flags ? " without flags" : "", corpus.size(),
            corpus.lambda(), options.epochs, options.rate, options.seed, training_error,
            measure_error(weights, corpus.held_out())),
        context);
    return weights;
}

void run_centring(Weights& weights, const Corpus& corpus, const TrainingContext& context) {
    auto* network = std::get_if<Network>(&weights.evaluation);
    if (network == nullptr) throw Error("only master's weights can be centred, and these are pointy's");
    *network = centred(*network, corpus.held_out());
    add_to_record(weights,
                  fmt::format("centre: {} positions; error {:.3f}", corpus.held_out().size(),
                              measure_error(weights, corpus.held_out())),
                  context);
}

void run_policy_fit(Weights& weights, const Corpus& corpus, const FitJob& job,
                    const TrainingContext& context) {
    const FitOptions options = on_context(job.options, "fitting the policy", context);
    weights.policy = std::make_shared<const Policy>(trainer::fit_policy(corpus, options));
    weights.record += job.games;
    add_to_record(weights,
                  fmt::format("policy: {} positions, epochs {}, rate {}, seed {}; first in {:.1f}% held out",
                              corpus.size(), options.epochs, options.rate, options.seed,
                              100 * trainer::share_of_best_moves(*weights.policy, corpus.held_out())),
                  context);
}

void run_calibration(const std::shared_ptr<Weights>& weights, const Corpus& corpus,
                     CalibrationOptions options, const TrainingContext& context) {
    options.threads = context.threads;
    options.on_progress = [&](double done) { context.on_progress("calibrating", done); };
    weights->errors = calibrate(weights, corpus.held_out(), options);
    add_to_record(*weights,
                  fmt::format("calibrate: {} positions, depth {}, seed {}; depth 2 strays {:.2f} discs from "
                              "depth 6 at 30 empties",
                              options.positions, options.depth, options.seed,
                              weights->errors.deviation({.empties = 30, .shallow = 2, .deep = 6})),
                  context);
}

}  // namespace outflank
