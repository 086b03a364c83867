#include "tools/train/float_network.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace outflank {
namespace {

constexpr float weight_scale = NetworkHead::weight_one;

/// Calls `pair(integer, real, scale)` for each weight of a head in both its forms.
template <class Whole, class Real, class Pair>
void pair_weights(Whole& whole, Real& real, Pair pair) {
    for (std::size_t input = 0; input < network_inputs; ++input) {
        for (std::size_t unit = 0; unit < network_hidden; ++unit) {
            pair(whole.weights[input / 2][unit][input % 2], real.values[FloatHead::weight(input, unit)],
                 weight_scale);
        }
        pair(whole.direct[input], real.values[FloatHead::direct + input], weight_scale);
    }
    for (std::size_t unit = 0; unit < network_hidden; ++unit) {
        pair(whole.hidden_bias[unit], real.values[FloatHead::hidden_bias + unit],
             weight_scale * NetworkHead::input_one);
        pair(whole.output[unit], real.values[FloatHead::output + unit], weight_scale);
    }
    pair(whole.output_bias, real.values[FloatHead::output_bias], weight_scale * NetworkRow::one);
}

template <class Integer>
void quantise(Integer& whole, float real, float scale) {
    constexpr auto most = static_cast<double>(std::numeric_limits<Integer>::max());
    whole = static_cast<Integer>(std::lround(std::clamp(static_cast<double>(real * scale), -most, most)));
}

float spread(Random& random, double reach) {
    return static_cast<float>((2 * random.fraction() - 1) * reach);
}

void scatter(FloatRow& row, float centre, Random& random) {
    for (std::size_t i = 0; i < network_width; ++i) row.set(i, centre + spread(random, 0.05));
}

/// How each pattern turns a row, and how it turns one that was named after the mirror image.
constexpr auto pattern_turns = [] {
    std::array<std::array<CornerOrder, 2>, pattern_count> turns{};
    for (std::size_t i = 0; i < pattern_count; ++i) {
        const CornerOrder placed = CornerOrder::of(patterns[i].placement);
        turns[i] = {placed, CornerOrder::of(shapes[patterns[i].shape].mirror()).then(placed)};
    }
    return turns;
}();

}  // namespace

NetworkInput NetworkInput::of(Board board) {
    const IndexedBoard node(board);
    const Folding& folded = folding();
    NetworkInput input{.rows = {}, .turns = {}, .stage = Network::stage(board)};
    std::size_t i = 0;
    for (; i < pattern_count; ++i) {
        const auto slot = static_cast<std::size_t>(node.indices.slot(i));
        input.rows[i] = static_cast<std::uint32_t>(folded.row_of_slot[slot]);
        input.turns[i] = pattern_turns[i][static_cast<std::size_t>(folded.is_mirrored[slot])];
    }
    for (const int extra : extra_rows(board, Mobility::of(board))) {
        input.rows[i] = static_cast<std::uint32_t>(row_count + extra);
        input.turns[i++] = same_corners;
    }
    return input;
}

FloatNetwork::FloatNetwork(Random& random) {
    // Most pattern rows start at zero, so that one which never occurs stays neutral. Those of the smallest
    // shapes all occur, and must tell the corners apart: four equal corners would stay equal for ever.
    constexpr std::size_t small_shape = 5;
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
        if (shapes[shape].size() > small_shape) continue;
        for (int row = folding().first_row[shape]; row < folding().first_row[shape + 1]; ++row)
            scatter(rows[static_cast<std::size_t>(row)], 0, random);
    }
    // A square has a slope only above zero.
    for (FloatRow& row : rows.items().subspan(row_count)) scatter(row, 0.15F, random);
    even_out();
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

void FloatNetwork::even_out() {
    for (const Symmetry& symmetry : symmetries) {
        const CornerOrder order = CornerOrder::of(symmetry);
        auto row_of = std::span(folding().row_of_slot);
        for (const Shape& shape : shapes) {
            const auto images =
                symmetry(shape.mask()) == shape.mask() ? images_of(shape, symmetry) : std::vector<int>{};
            for (std::size_t i = 0; i < images.size(); ++i) {
                if (std::cmp_equal(images[i], i)) rows[static_cast<std::size_t>(row_of[i])].even_out(order);
            }
            row_of = row_of.subspan(static_cast<std::size_t>(shape.configurations()));
        }
        for (FloatRow& row : rows.items().subspan(row_count)) row.even_out(order);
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
    for (std::size_t i = 0; i < NetworkInput::size; ++i) running.add(rows[input.rows[i]], input.turns[i]);
    const FloatRow sum = running;

    std::array<float, network_inputs> plain{};
    std::array<float, network_inputs> inputs{};
    for (const auto& corner : sum.corners) {
        corner.add_to(plain.data());
        (corner.positive_part() * corner).add_to(inputs.data());
    }
    sum.board.add_to(&plain[corner_width]);
    (sum.board.positive_part() * sum.board).add_to(&inputs[corner_width]);

    // An input of zero has no slope either, so it takes no part in the hidden layer.
    std::array<std::uint8_t, network_inputs> active_inputs{};
    std::size_t active_count = 0;
    for (std::size_t i = 0; i < network_inputs; ++i) {
        active_inputs[active_count] = static_cast<std::uint8_t>(i);
        active_count += static_cast<std::size_t>(inputs[i] > 0);
    }
    const auto active = std::span(active_inputs).first(active_count);

    Hidden hidden = Hidden::load(head + FloatHead::hidden_bias);
    for (const std::size_t i : active) hidden += Hidden::load(head + FloatHead::weight(i, 0)) * inputs[i];
    hidden = hidden.positive_part();
    const auto sums = Floats<network_inputs>::load(plain.data());
    const auto direct = Floats<network_inputs>::load(head + FloatHead::direct);
    const Hidden output = Hidden::load(head + FloatHead::output);
    const float error = sums.dot(direct) + hidden.dot(output) + head[FloatHead::output_bias] - target;

    const Hidden hidden_gradient = (output * error).where_positive(hidden);
    float* gradient = head_gradient.values.data();
    gradient[FloatHead::output_bias] += error;
    (sums * error).add_to(gradient + FloatHead::direct);
    (hidden * error).add_to(gradient + FloatHead::output);
    hidden_gradient.add_to(gradient + FloatHead::hidden_bias);

    // The slope of a square is twice its root.
    std::array<float, network_inputs> per_root{};
    for (const std::size_t i : active) {
        (hidden_gradient * inputs[i]).add_to(gradient + FloatHead::weight(i, 0));
        per_root[i] = 2 * hidden_gradient.dot(Hidden::load(head + FloatHead::weight(i, 0)));
    }
    const auto gradient_of = [&]<class Part>(const Part& part, std::size_t first_input) {
        return Part::load(head + FloatHead::direct + first_input) * error +
               part.positive_part() * Part::load(&per_root[first_input]);
    };
    for (std::size_t corner = 0; corner < corner_count; ++corner)
        row_gradient.corners[corner] = gradient_of(sum.corners[corner], 0);
    row_gradient.board = gradient_of(sum.board, corner_width);
    return error;
}

}  // namespace outflank
