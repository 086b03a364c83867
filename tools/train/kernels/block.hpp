#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/eval/network/layout.hpp"
#include "tools/train/kernels/portable.hpp"

/// The trainer keeps its numbers in *blocks* of 16, which is what a row of the network has for one corner. On
/// the CPU a block is a few vectors. On a GPU, one thread works on it a number at a time.
namespace outflank::trainer {

constexpr std::size_t block_size = corner_width;

namespace parts {
#ifdef __CUDACC__
using Floats = float;
using Shorts = std::int16_t;
using Bytes = std::int8_t;
#elif defined(__AVX512F__)
using Floats = float __attribute__((vector_size(64)));
using Shorts = std::int16_t __attribute__((vector_size(32)));
using Bytes = std::int8_t __attribute__((vector_size(16)));
#elif defined(__AVX2__)
using Floats = float __attribute__((vector_size(32)));
using Shorts = std::int16_t __attribute__((vector_size(32)));
using Bytes = std::int8_t __attribute__((vector_size(16)));
#else
using Floats = float __attribute__((vector_size(16)));
using Shorts = std::int16_t __attribute__((vector_size(16)));
using Bytes = std::int8_t __attribute__((vector_size(8)));
#endif

OUTFLANK_ANY_DEVICE inline Shorts widened(Bytes bytes) {
#ifdef __CUDACC__
    return bytes;
#elif defined(__AVX2__)
    // GCC 12 would take four instructions for the conversion below.
    return reinterpret_cast<Shorts>(_mm256_cvtepi8_epi16(reinterpret_cast<__m128i>(bytes)));
#else
    return __builtin_convertvector(bytes, Shorts);
#endif
}

OUTFLANK_ANY_DEVICE inline float sum(Floats part) {
#ifdef __CUDACC__
    return part;
#else
    using Four = float __attribute__((vector_size(16)));
    Four total{};
    for (const Four four : std::bit_cast<std::array<Four, sizeof(Floats) / sizeof(Four)>>(part))
        total += four;
    total += __builtin_shufflevector(total, total, 2, 3, 0, 1);
    return total[0] + total[1];
#endif
}
}  // namespace parts

/// Values of a row as the engine has them: in steps, of which `NetworkRow::one` make 1.0.
struct alignas(block_size) ByteBlock : std::array<std::int8_t, block_size> {};

/// A sum of those.
class alignas(32) SumBlock {
public:
    OUTFLANK_ANY_DEVICE std::int16_t operator[](std::size_t i) const {
        return reinterpret_cast<const std::int16_t*>(this)[i];
    }

    OUTFLANK_ANY_DEVICE void operator+=(const ByteBlock& other) {
        const auto bytes = std::bit_cast<std::array<parts::Bytes, size>>(other);
        for (std::size_t i = 0; i < size; ++i) parts_[i] += parts::widened(bytes[i]);
    }

private:
    static constexpr std::size_t size = block_size / sizeof(parts::Bytes);

    std::array<parts::Shorts, size> parts_;
};

class alignas(64) Block {
public:
    [[nodiscard]] OUTFLANK_ANY_DEVICE static Block all(float value) {
        return make([&](std::size_t /*part*/) { return value - parts::Floats{}; });
    }

    [[nodiscard]] OUTFLANK_ANY_DEVICE static Block of(const SumBlock& steps) {
        Block block;
        for (std::size_t i = 0; i < block_size; ++i) block[i] = steps[i];
        return block * (1.0F / NetworkRow::one);
    }

    /// The nearest steps.
    OUTFLANK_ANY_DEVICE void round_into(ByteBlock& steps) const {
        const Block whole = (*this * NetworkRow::one).rounded(1);
        ByteBlock bytes;
        for (std::size_t i = 0; i < block_size; ++i) bytes[i] = static_cast<std::int8_t>(whole[i]);
        steps = bytes;
    }

    OUTFLANK_ANY_DEVICE float operator[](std::size_t i) const {
        return reinterpret_cast<const float*>(this)[i];
    }
    OUTFLANK_ANY_DEVICE float& operator[](std::size_t i) { return reinterpret_cast<float*>(this)[i]; }

    OUTFLANK_ANY_DEVICE void operator+=(const Block& other) { *this = *this + other; }
    OUTFLANK_ANY_DEVICE Block operator+(const Block& other) const {
        return make([&](std::size_t i) { return parts_[i] + other.parts_[i]; });
    }
    OUTFLANK_ANY_DEVICE Block operator-(const Block& other) const {
        return make([&](std::size_t i) { return parts_[i] - other.parts_[i]; });
    }
    OUTFLANK_ANY_DEVICE Block operator*(const Block& other) const {
        return make([&](std::size_t i) { return parts_[i] * other.parts_[i]; });
    }
    OUTFLANK_ANY_DEVICE Block operator*(float factor) const {
        return make([&](std::size_t i) { return parts_[i] * factor; });
    }

    /// These values where `gate` is positive, and 0 elsewhere.
    [[nodiscard]] OUTFLANK_ANY_DEVICE Block where_positive(const Block& gate) const {
        return make([&](std::size_t i) { return gate.parts_[i] > 0 ? parts_[i] : parts::Floats{}; });
    }

    [[nodiscard]] OUTFLANK_ANY_DEVICE Block within(float low, float high) const {
        const parts::Floats least = low - parts::Floats{};
        const parts::Floats most = high - parts::Floats{};
        return make([&](std::size_t i) {
            const parts::Floats capped = parts_[i] < most ? parts_[i] : most;
            return capped > least ? capped : least;
        });
    }

    /// The nearest multiples of 1 / `steps`, which is a power of two.
    [[nodiscard]] OUTFLANK_ANY_DEVICE Block rounded(float steps) const {
        // A float of this size has no bits left for anything finer.
        const Block large = all(0x1.8p23F / steps);
        return *this + large - large;
    }

    /// The order of the additions is fixed, so results can be repeated.
    [[nodiscard]] OUTFLANK_ANY_DEVICE float sum() const {
        parts::Floats total = parts_.front();
        for (std::size_t i = 1; i < parts_.size(); ++i) total += parts_[i];
        return parts::sum(total);
    }

private:
    template <class Part>
    OUTFLANK_ANY_DEVICE static Block make(Part part) {
        Block block;
        for (std::size_t i = 0; i < block.parts_.size(); ++i) block.parts_[i] = part(i);
        return block;
    }

    std::array<parts::Floats, block_size * sizeof(float) / sizeof(parts::Floats)> parts_;
};

/// Number `i` of a list of blocks.
template <class AnyBlock>
OUTFLANK_ANY_DEVICE decltype(auto) number_at(std::span<AnyBlock> blocks, std::size_t i) {
    return blocks[i / block_size][i % block_size];
}

/// Record number `item`, in a list of records that have `size` elements each.
template <class Element>
OUTFLANK_ANY_DEVICE std::span<Element> record_of(std::span<Element> all, std::size_t item, std::size_t size) {
    return all.subspan(item * size, size);
}

}  // namespace outflank::trainer
