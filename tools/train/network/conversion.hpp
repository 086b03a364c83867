#pragma once

#include "engine/eval/network/network.hpp"
#include "tools/train/network/float_network.hpp"

/// Between the trainer's network and the engine's.
namespace outflank::trainer {

[[nodiscard]] FloatNetwork to_float_network(const Device& device, const Network& network);

/// The network must be settled, and have a design that the engine can hold.
[[nodiscard]] Network to_engine_network(const FloatNetwork& network, Tempo tempo = {});

}  // namespace outflank::trainer
