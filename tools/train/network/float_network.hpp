#pragma once

#include <span>

#include "engine/base/random.hpp"
#include "tools/train/network/features.hpp"

namespace outflank::trainer {

/// Weights as the optimiser has them, and the copy that the forward pass reads.
template <class Rounded>
struct Parameters {
    Parameters(const Device& device, std::size_t blocks) : values(device, blocks), rounded(device, blocks) {}

    Buffer<Block> values;
    Buffer<Rounded> rounded;
};

using RowParameters = Parameters<ByteBlock>;
using HeadParameters = Parameters<Block>;

/// A network of any design in floating point: what training works on. Its weights start at zero.
struct FloatNetwork {
    /// `settle` rounds the rows' values to this many steps a unit, which is all that a checkpoint keeps.
    static constexpr float stored_steps = 1 << 15;

    FloatNetwork(const Device& device, Design of_design);

    /// Gives a blank network small random weights, from which it can learn.
    void scatter(Random random);

    /// Call this after changing any value, and at the end of a fit. It makes mirror images score alike, which
    /// training only comes close to, and renews the rounded copies.
    void settle();

    Design design;
    HeadLayout layout;
    Features features;
    RowParameters rows;
    HeadParameters heads;
};

/// The room for running a network on some boards. It keeps what it worked out for the last of them.
class ForwardPass {
public:
    ForwardPass(Device& device, const FloatNetwork& network, std::size_t capacity);

    /// Writes each board's score in discs. Both spans must lie in buffers of the device.
    void run(std::span<const Board> boards, std::span<float> scores);

    Buffer<Selection> selections;
    Buffer<SumBlock> sums;
    Buffer<Block> traces;

private:
    Device& device_;
    const FloatNetwork& network_;
    std::size_t capacity_;
};

/// A capacity that keeps the CPU's work in its cache, and a GPU busy.
[[nodiscard]] inline std::size_t usual_capacity(const Device& device) {
    return device.kind() == DeviceKind::cpu ? 2048 : std::size_t{1} << 18;
}

}  // namespace outflank::trainer
