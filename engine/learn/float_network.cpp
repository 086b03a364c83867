#include "engine/learn/float_network.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace outflank {
namespace {

constexpr float weight_scale = 1 << NetworkHead::weight_shift;
constexpr float bias_scale = weight_scale * NetworkRow::one;

/// Calls `pair(integer, real, scale)` for each weight of a head in both its forms.
template <class Whole, class Real, class Pair>
void pair_weights(Whole& whole, Real& real, Pair pair) {
    for (std::size_t input = 0; input < network_width; ++input) {
        for (std::size_t unit = 0; unit < network_hidden; ++unit) {
            pair(whole.weights[input / 2][unit][input % 2], real.values[FloatHead::weight(input, unit)],
                 weight_scale);
        }
        pair(whole.direct[input], real.values[FloatHead::direct + input], weight_scale);
    }
    for (std::size_t unit = 0; unit < network_hidden; ++unit) {
        pair(whole.hidden_bias[unit], real.values[FloatHead::hidden_bias + unit], bias_scale);
        pair(whole.output[unit], real.values[FloatHead::output + unit], weight_scale);
    }
    pair(whole.output_bias, real.values[FloatHead::output_bias], bias_scale);
}

template <class Integer>
void quantise(Integer& whole, float real, float scale) {
    constexpr auto most = static_cast<double>(std::numeric_limits<Integer>::max());
    whole = static_cast<Integer>(std::lround(std::clamp(static_cast<double>(real * scale), -most, most)));
}

float spread(Random& random, double reach) {
    return static_cast<float>((2 * random.fraction() - 1) * reach);
}

}  // namespace

NetworkInput NetworkInput::of(Board board) {
    const IndexedBoard node(board);
    const std::vector<int>& row_of_slot = folding().row_of_slot;
    NetworkInput input{.rows = {}, .stage = Network::stage(board)};
    std::size_t size = 0;
    for (; size < pattern_count; ++size) {
        input.rows[size] =
            static_cast<std::uint32_t>(row_of_slot[static_cast<std::size_t>(node.indices.slot(size))]);
    }
    for (const int extra : Network::extras(board, {board.moves(), board.swapped().moves()})) {
        input.rows[size++] = static_cast<std::uint32_t>(row_count + extra);
    }
    return input;
}

FloatNetwork::FloatNetwork(Random& random) {
    // Pattern rows start at zero, so that one which never occurs stays neutral.
    for (FloatRow& row : rows.items().subspan(row_count)) {
        for (std::size_t i = 0; i < network_width; ++i) row.set(i, spread(random, 0.05));
    }
    for (float& value : heads.front().values) value = spread(random, 0.25);
    // Equal heads let what one stage learns of a row serve the others from the start.
    std::ranges::fill(heads, heads.front());
}

FloatNetwork::FloatNetwork(const Network::Parameters& parameters) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t i = 0; i < network_width; ++i) {
            rows[row].set(i, static_cast<float>(parameters.rows[row].at(i)) / NetworkRow::one);
        }
    }
    for (std::size_t stage = 0; stage < heads.size(); ++stage) {
        pair_weights(parameters.heads[stage], heads[stage],
                     [](auto whole, float& real, float scale) { real = static_cast<float>(whole) / scale; });
    }
}

Network::Parameters FloatNetwork::quantised() const {
    Network::Parameters parameters;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t i = 0; i < network_width; ++i) {
            std::int8_t value = 0;
            quantise(value, rows[row][i], NetworkRow::one);
            parameters.rows[row].values[i] = static_cast<std::uint8_t>(value + NetworkRow::zero);
        }
    }
    for (std::size_t stage = 0; stage < heads.size(); ++stage) {
        pair_weights(parameters.heads[stage], heads[stage],
                     [](auto& whole, float real, float scale) { quantise(whole, real, scale); });
    }
    return parameters;
}

float FloatNetwork::differentiate(const NetworkInput& input, float target, FloatHead& head_gradient,
                                  FloatRow& row_gradient) const {
    using Hidden = Floats<network_hidden>;
    const float* head = heads[input.stage].values.data();
    FloatRow running{};
    for (const std::uint32_t row : input.rows) running += rows[row];
    const FloatRow sum = running;

    // Only the inputs that the ReLU lets through take any part in the hidden layer.
    std::array<std::uint8_t, network_width> active_inputs{};
    std::size_t active_count = 0;
    for (std::size_t i = 0; i < network_width; ++i) {
        active_inputs[active_count] = static_cast<std::uint8_t>(i);
        active_count += static_cast<std::size_t>(sum[i] > 0);
    }
    const auto active = std::span(active_inputs).first(active_count);

    Hidden hidden = Hidden::load(head + FloatHead::hidden_bias);
    for (const std::size_t i : active) hidden += Hidden::load(head + FloatHead::weight(i, 0)) * sum[i];
    hidden = hidden.where_positive(hidden);
    const FloatRow direct = FloatRow::load(head + FloatHead::direct);
    const Hidden output = Hidden::load(head + FloatHead::output);
    const float error = sum.dot(direct) + hidden.dot(output) + head[FloatHead::output_bias] - target;

    const Hidden hidden_gradient = (output * error).where_positive(hidden);
    float* gradient = head_gradient.values.data();
    gradient[FloatHead::output_bias] += error;
    (sum * error).add_to(gradient + FloatHead::direct);
    (hidden * error).add_to(gradient + FloatHead::output);
    hidden_gradient.add_to(gradient + FloatHead::hidden_bias);
    std::array<float, network_width> through_hidden{};
    for (const std::size_t i : active) {
        (hidden_gradient * sum[i]).add_to(gradient + FloatHead::weight(i, 0));
        through_hidden[i] = hidden_gradient.dot(Hidden::load(head + FloatHead::weight(i, 0)));
    }
    row_gradient = direct * error;
    row_gradient += FloatRow::load(through_hidden.data());
    return error;
}

}  // namespace outflank
