#pragma once

#include <algorithm>
#include <cstddef>

#include "tools/train/corpus.hpp"
#include "tools/train/device/device.hpp"

namespace outflank::trainer {

/// The latest labelled games, where a device can draw samples from them.
class GameStore {
public:
    GameStore(const Device& device, std::size_t capacity) : games_(device, capacity) {}

    /// Adds the games that the corpus does not hold out. They take the place of the oldest, if need be.
    void add(const Corpus& corpus, int threads);

    [[nodiscard]] std::size_t size() const { return std::min(added_, games_.size()); }
    [[nodiscard]] std::size_t added() const { return added_; }

    /// The game with the number `n` in the order of adding lies at `n` modulo the capacity.
    [[nodiscard]] std::span<const StoredGame> ring() const { return games_.items(); }

private:
    Buffer<StoredGame> games_;
    std::size_t added_ = 0;
};

}  // namespace outflank::trainer
