#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

namespace outflank {

/// SplitMix64. The standard distributions differ between libraries, and a seed must mean the same
/// games on every machine.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

    constexpr std::uint64_t next() {
        std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
        mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
        return mixed ^ (mixed >> 31);
    }

    /// The result is uniform in [0, bound), for a bound below 2^32.
    template <class Integer>
    constexpr Integer below(Integer bound) {
        return static_cast<Integer>(((next() >> 32) * static_cast<std::uint64_t>(bound)) >> 32);
    }

    constexpr int between(int low, int high) { return low + below(high - low + 1); }

    /// The result is uniform in [0, 1).
    constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

    /// The result is close to a standard normal, from arithmetic that is the same everywhere.
    constexpr double bell() { return 2 * (fraction() + fraction() + fraction()) - 3; }

    constexpr bool chance(double probability) { return fraction() < probability; }

    template <class Range>
    void shuffle(Range& items) {
        for (auto size = std::size(items); size > 1; --size) std::swap(items[size - 1], items[below(size)]);
    }

private:
    std::uint64_t state_;
};

/// The seed of an independent stream, so that piece `number` of a job need not wait for the others.
[[nodiscard]] constexpr std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t number) {
    return Random(Random(seed).next() + number).next();
}

}  // namespace outflank
