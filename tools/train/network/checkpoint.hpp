#pragma once

#include <string>
#include <string_view>

#include "tools/train/network/float_network.hpp"

/// A network of any design in the middle of its training, as a file.
namespace outflank::trainer {

struct TrainingProgress {
    int steps_done = 0;
    std::string record{};  ///< As in a weights file.
};

/// The network must be settled.
[[nodiscard]] std::string encode_checkpoint(const FloatNetwork& network, const TrainingProgress& progress);

/// Replaces the weights of `network`. A checkpoint of another design is an Error that names the differences.
[[nodiscard]] TrainingProgress decode_checkpoint(std::string_view file, FloatNetwork& network);

}  // namespace outflank::trainer
