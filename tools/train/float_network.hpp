#pragma once

#include <array>

#include "engine/base/random.hpp"
#include "engine/eval/network/network.hpp"
#include "tools/train/float_row.hpp"

/// The network in floating point, with its gradient: what training works on.
namespace outflank {

/// A head is laid out flat, so that the optimiser can treat it as one vector.
struct alignas(64) FloatHead {
    static constexpr std::size_t hidden_bias = network_inputs * most_hidden_units;  // The weights come first.
    static constexpr std::size_t output = hidden_bias + most_hidden_units;
    static constexpr std::size_t direct = output + most_hidden_units;
    static constexpr std::size_t output_bias = direct + network_inputs;
    static constexpr std::size_t size = output_bias + 1;

    static constexpr std::size_t weight(std::size_t input, std::size_t unit) {
        return input * most_hidden_units + unit;
    }

    std::array<float, size> values;
};

/// What a position selects.
struct NetworkInput {
    static constexpr std::size_t size = summand_count;

    std::array<std::uint32_t, size> rows;
    std::array<CornerOrder, size> turns;
    std::size_t stage;

    /// The mover must have a move.
    static NetworkInput of(Board board);
};

class FloatNetwork {
public:
    /// Starts with small random weights.
    explicit FloatNetwork(Random& random);
    explicit FloatNetwork(const Network& network);

    /// A configuration that is its own mirror image must say the same of the corners that the mirror
    /// exchanges. Training only comes close to that.
    void even_out();

    [[nodiscard]] Network quantised() const;

    /// Returns the error, which is the output less `target` in the network's units. For the loss
    /// error^2 / 2, it adds to `head_gradient`, and sets `row_gradient`, which is that of the rows' sum.
    float differentiate(const NetworkInput& input, float target, FloatHead& head_gradient,
                        FloatRow& row_gradient) const;

    LargeArray<FloatRow> rows{network_row_count};
    std::vector<FloatHead> heads = std::vector<FloatHead>(Network::stages);
    std::size_t hidden_groups = 1;
    Tempo tempo{};

private:
    template <std::size_t Units>
    float differentiate_with(const NetworkInput& input, float target, FloatHead& head_gradient,
                             FloatRow& row_gradient) const;
};

}  // namespace outflank
