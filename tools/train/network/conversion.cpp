#include "tools/train/network/conversion.hpp"

#include <cmath>
#include <utility>

#include "engine/base/error.hpp"

namespace outflank::trainer {
namespace {

/// The engine has a weight as `real * scale + offset`.
struct FixedPoint {
    float scale;
    int offset = 0;
};

/// Calls `pair(integer, real, fixed_point)` for each weight of a head, in both its forms.
void pair_weights(auto& whole, auto real, const HeadLayout& layout, auto pair) {
    constexpr FixedPoint weight{NetworkHead::weight_one};
    // The engine's shifts round down. Half a step more in a bias makes them round to the nearest.
    constexpr FixedPoint hidden_bias{weight.scale * NetworkHead::input_one,
                                     1 << (NetworkHead::hidden_shift - 1)};
    constexpr FixedPoint output_bias{weight.scale * NetworkRow::one, 1 << (NetworkHead::score_shift - 1)};
    for (std::size_t input = 0; input < network_inputs; ++input) {
        for (std::size_t unit = 0; unit < layout.units(); ++unit)
            pair(whole.weights[input][unit],
                 real[layout.weights_of(unit / block_size) + input][unit % block_size], weight);
        pair(whole.direct[input], number_at(real.subspan(layout.direct()), input), weight);
    }
    for (std::size_t unit = 0; unit < layout.units(); ++unit) {
        pair(whole.hidden_bias[unit], number_at(real.subspan(layout.hidden_bias()), unit), hidden_bias);
        pair(whole.output[unit], number_at(real.subspan(layout.output()), unit), weight);
    }
    pair(whole.output_bias, real[layout.output_bias()][0], output_bias);
}

Design engine_design_with(std::size_t hidden_groups) {
    Design design = engine_design();
    design.hidden_units = static_cast<int>(hidden_groups * units_per_group);
    return design;
}

}  // namespace

FloatNetwork to_float_network(const Device& device, const Network& network) {
    FloatNetwork result(device, engine_design_with(network.heads().hidden_groups));
    Block* next = result.rows.values.data();
    for (const NetworkRow* row : network.stored_rows()) {
        for (std::size_t block = 0; block < layer_blocks; ++block, ++next) {
            for (std::size_t i = 0; i < block_size; ++i)
                (*next)[i] = static_cast<float>(row->at(block * block_size + i)) / NetworkRow::one;
        }
    }
    for (std::size_t stage = 0; stage < stage_count; ++stage) {
        pair_weights(network.heads().by_stage[stage],
                     record_of(result.heads.values.items(), stage, result.layout.size()), result.layout,
                     [](auto whole, float& real, FixedPoint form) {
                         real = (static_cast<float>(whole) - static_cast<float>(form.offset)) / form.scale;
                     });
    }
    result.settle();
    return result;
}

Network to_engine_network(const FloatNetwork& network, Tempo tempo) {
    const std::size_t groups = std::min(network.layout.groups, most_hidden_groups);
    const std::string differences =
        network.design.fingerprint().differences_from(engine_design_with(groups).fingerprint());
    if (!differences.empty()) throw Error("the engine cannot hold this network: {}", differences);

    Network::Heads heads{.hidden_groups = groups, .tempo = tempo};
    for (std::size_t stage = 0; stage < stage_count; ++stage) {
        pair_weights(heads.by_stage[stage],
                     record_of(network.heads.rounded.items(), stage, network.layout.size()), network.layout,
                     []<class Integer>(Integer& whole, float real, FixedPoint form) {
                         whole = static_cast<Integer>(std::lround(real * form.scale) + form.offset);
                     });
    }
    const ByteBlock* next = network.rows.rounded.data();
    const auto next_row = [&] {
        NetworkRow row{};
        for (std::size_t block = 0; block < layer_blocks; ++block, ++next) {
            for (std::size_t i = 0; i < block_size; ++i)
                row.values[block * block_size + i] = static_cast<std::uint8_t>((*next)[i] + NetworkRow::zero);
        }
        return row;
    };
    return {next_row, std::move(heads)};
}

}  // namespace outflank::trainer
