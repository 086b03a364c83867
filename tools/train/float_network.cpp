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
        for (std::size_t unit = 0; unit < most_hidden_units; ++unit) {
            pair(whole.weights[input][unit], real.values[FloatHead::weight(input, unit)], weight_scale);
        }
        pair(whole.direct[input], real.values[FloatHead::direct + input], weight_scale);
    }
    for (std::size_t unit = 0; unit < most_hidden_units; ++unit) {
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

/// For each slot, the stored row that it holds and the symmetry that is applied to that row.
struct StoredRow {
    std::uint32_t number;
    CornerOrder turn;
};

const std::vector<StoredRow>& stored_row_of_slot() {
    static const std::vector<StoredRow> table = [] {
        std::vector<StoredRow> rows;
        std::uint32_t stored = 0;
        for_each_slot(
            [&](std::size_t /*slot*/) {
                rows.push_back({stored++, same_corners});
            },
            [&](std::size_t /*slot*/, std::size_t image, CornerOrder turn) {
                rows.push_back({rows[image].number, turn});
            });
        return rows;
    }();
    return table;
}

}  // namespace

NetworkInput NetworkInput::of(Board board) {
    const SelectedSlots<> selection(IndexedBoard(board), Mobility::of(board));
    const std::vector<StoredRow>& stored_rows = stored_row_of_slot();
    NetworkInput input{.rows = {}, .turns = {}, .stage = Network::stage(board)};
#pragma GCC unroll 128
    for (std::size_t i = 0; i < size; ++i) {
        const StoredRow row = stored_rows[selection.slots[summands[i].place]];
        input.rows[i] = row.number;
        input.turns[i] = row.turn.then(summands[i].turn);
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
    // The squared activation has a gradient only above zero.
    for (FloatRow& row : rows.items().first(unflagged_row_count).last(extra_row_count))
        scatter(row, 0.15F, random);
    even_out();
    for (float& value : heads.front().values) value = spread(random, 0.17);
    // Equal heads let what one stage learns of a row serve the others from the start.
    std::ranges::fill(heads, heads.front());
}

FloatNetwork::FloatNetwork(const Network& network)
    : hidden_groups(network.heads().hidden_groups), tempo(network.heads().tempo) {
    const std::vector<const NetworkRow*> stored = network.stored_rows();
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t i = 0; i < network_width; ++i)
            rows[row].set(i, static_cast<float>(stored[row]->at(i)) / NetworkRow::one);
    }
    for (std::size_t stage = 0; stage < heads.size(); ++stage) {
        pair_weights(network.heads().by_stage[stage], heads[stage],
                     [](auto whole, float& real, float scale) { real = static_cast<float>(whole) / scale; });
    }
}

void FloatNetwork::even_out() {
    for (const Symmetry& symmetry : std::span(symmetries).subspan(1)) {
        const CornerOrder order = CornerOrder::of(symmetry);
        for_each_shape([&](const Shape& shape, std::size_t first_slot) {
            if (symmetry(shape.mask()) != shape.mask()) return;
            const std::vector<int> images = images_of(shape, symmetry);
            for (std::size_t i = 0; i < images.size(); ++i) {
                if (std::cmp_equal(images[i], i))
                    rows[stored_row_of_slot()[first_slot + i].number].even_out(order);
            }
        });
        for (FloatRow& row : rows.items().first(unflagged_row_count).last(extra_row_count))
            row.even_out(order);
    }
}

Network FloatNetwork::quantised() const {
    Network::Heads whole_heads{.hidden_groups = hidden_groups, .tempo = tempo};
    for (std::size_t stage = 0; stage < heads.size(); ++stage) {
        pair_weights(whole_heads.by_stage[stage], heads[stage],
                     [](auto& whole, float real, float scale) { quantise(whole, real, scale); });
    }
    const FloatRow* next = rows.data();
    return {[&] { return next++->quantised(); }, std::move(whole_heads)};
}

float FloatNetwork::differentiate(const NetworkInput& input, float target, FloatHead& head_gradient,
                                  FloatRow& row_gradient) const {
    static_assert(most_hidden_groups == 2);
    return hidden_groups == 1
               ? differentiate_with<units_per_group>(input, target, head_gradient, row_gradient)
               : differentiate_with<most_hidden_units>(input, target, head_gradient, row_gradient);
}

template <std::size_t Units>
float FloatNetwork::differentiate_with(const NetworkInput& input, float target, FloatHead& head_gradient,
                                       FloatRow& row_gradient) const {
    using Hidden = Floats<Units>;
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
