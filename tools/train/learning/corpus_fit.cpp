#include "tools/train/learning/corpus_fit.hpp"

#include <algorithm>

#include "engine/eval/policy/rater.hpp"
#include "tools/train/learning/network_trainer.hpp"
#include "tools/train/learning/policy_trainer.hpp"
#include "tools/train/network/conversion.hpp"

namespace outflank::trainer {
namespace {

/// Returns `teach(lesson, classroom)`, for one lesson on all the games of a corpus.
auto with_lesson(const Corpus& corpus, const FitOptions& options, auto teach) {
    Device device(options.device, options.threads);
    GameStore store(device, corpus.games().size());
    store.add(corpus, options.threads);
    return teach(
        lesson_for(store.size(), options.epochs, options.rate),
        Classroom{
            .device = device, .games = store, .seed = options.seed, .on_progress = options.on_progress});
}

FloatNetwork random_network(const Device& device, const Design& design, std::uint64_t seed) {
    FloatNetwork network(device, design);
    network.scatter(Random(seed));
    return network;
}

}  // namespace

double fit_to_corpus(FloatNetwork& network, const Corpus& corpus, const FitOptions& options) {
    return with_lesson(corpus, options, [&](const Lesson& lesson, const Classroom& room) {
        return teach_network(network, lesson, room);
    });
}

double try_design(const Design& design, const Corpus& corpus, const FitOptions& options) {
    Device device(options.device, 1);
    FloatNetwork network = random_network(device, design, options.seed);
    fit_to_corpus(network, corpus, options);
    const std::span<const Sample> samples = corpus.held_out();
    const std::vector<float> scores = scores_of(device, network, samples);
    return root_mean_square(samples.size(),
                            [&](std::size_t i) { return scores[i] - in_discs(samples[i].label); });
}

Network fit_network(const Corpus& corpus, const Network* start, const FitOptions& options) {
    // Blank weights have no gradient to follow.
    const bool is_blank =
        start == nullptr || std::ranges::all_of(start->heads().by_stage.front().direct,
                                                [](std::int16_t weight) { return weight == 0; });
    const Device device(options.device, 1);
    FloatNetwork network =
        is_blank ? random_network(device, engine_design(), options.seed) : to_float_network(device, *start);
    fit_to_corpus(network, corpus, options);
    return to_engine_network(network, is_blank ? Tempo{} : start->heads().tempo);
}

Policy fit_policy(const Corpus& corpus, const FitOptions& options) {
    return with_lesson(corpus, options, teach_policy);
}

double share_of_best_moves(const Policy& policy, std::span<const Sample> samples) {
    double choices = 0;
    double found = 0;
    for (const Sample& sample : samples) {
        if (sample.best == Move::none || !offers_a_choice(sample.board)) continue;
        const Bitboard legal = sample.board.moves();
        const MoveRatings rated = rate_moves(policy, IndexedBoard(sample.board), legal);
        const auto* const highest =
            std::max_element(rated.ratings.data(), rated.ratings.data() + count(legal));
        const Square favourite = nth_square(legal, static_cast<int>(highest - rated.ratings.data()));
        ++choices;
        if (favourite == sample.best) ++found;
    }
    return found / std::max(choices, 1.0);
}

}  // namespace outflank::trainer
