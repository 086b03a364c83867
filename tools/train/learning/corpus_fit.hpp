#pragma once

#include "tools/train/fit.hpp"
#include "tools/train/network/float_network.hpp"

/// Fitting a network or a policy to the games of a corpus, in one lesson and without a teacher.
namespace outflank::trainer {

/// Fits a network of any design further, and returns its error at the end. It must be on the options' device.
double fit_to_corpus(FloatNetwork& network, const Corpus& corpus, const FitOptions& options);

/// Fits a network of this design from nothing, and returns its error on the held-out games.
[[nodiscard]] double try_design(const Design& design, const Corpus& corpus, const FitOptions& options);

/// Continues from `start`, or from random weights if that is null or blank.
[[nodiscard]] Network fit_network(const Corpus& corpus, const Network* start, const FitOptions& options);

/// Learns from the moves that the search chose.
[[nodiscard]] Policy fit_policy(const Corpus& corpus, const FitOptions& options);

/// How often the policy's first move is the search's, where there was a choice.
[[nodiscard]] double share_of_best_moves(const Policy& policy, std::span<const Sample> samples);

}  // namespace outflank::trainer
