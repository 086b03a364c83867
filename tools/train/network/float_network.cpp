#include "tools/train/network/float_network.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace outflank::trainer {
namespace {

void fill_at_random(std::span<Block> blocks, double centre, double reach, Random& random) {
    for (std::size_t i = 0; i < blocks.size() * block_size; ++i)
        number_at(blocks, i) = static_cast<float>(centre + (2 * random.fraction() - 1) * reach);
}

/// Makes the corners that `order` exchanges equal.
void even_out(std::span<Block> row, CornerOrder order) {
    for (std::size_t first = 0; first < row.size(); first += layer_blocks) {
        std::array<Block, corner_count> old{};
        std::ranges::copy(row.subspan(first, corner_count), old.begin());
        for (std::size_t corner = 0; corner < corner_count; ++corner)
            row[first + corner] = (old[corner] + old[order.source(corner)]) * 0.5F;
    }
}

}  // namespace

FloatNetwork::FloatNetwork(const Device& device, Design of_design)
    : design(std::move(of_design)),
      layout{.layers = static_cast<std::size_t>(design.width) / network_width,
             .groups = static_cast<std::size_t>(design.hidden_units) / block_size,
             .is_rounded = design.is_rounded},
      features(device, design),
      rows(device, features.row_count() * layout.row_blocks()),
      heads(device, stage_count * layout.size()) {}

void FloatNetwork::scatter(Random random) {
    // Most rows start at zero, so that one which never occurs stays neutral. Those of the smallest shapes all
    // occur, and must tell the corners apart: four equal corners would stay equal for ever.
    constexpr std::size_t few_rows = 243;
    for (const RowGroup& group : features.groups()) {
        if (group.rows > few_rows) continue;
        // The counts lift every sum, because a square has a slope only above zero.
        const double centre = group.first_feature == features.tables()->first_count ? 0.15 : 0;
        fill_at_random(rows.values.items().subspan(group.first_row * layout.row_blocks(),
                                                   group.rows * layout.row_blocks()),
                       centre, 0.05, random);
    }

    const std::span<Block> head = heads.values.items().first(layout.size());
    const auto fill_for_inputs = [&](std::span<Block> weights, std::size_t inputs) {
        fill_at_random(weights, 0, 1.5 / std::sqrt(static_cast<double>(inputs)), random);
    };
    fill_for_inputs(head.first(layout.hidden_bias()), layout.inputs() * block_size);
    fill_for_inputs(head.subspan(layout.output(), layout.groups), layout.units());
    // Equal heads let what one stage learns of a row serve the others from the start.
    for (std::size_t stage = 1; stage < stage_count; ++stage)
        std::ranges::copy(head, &heads.values[stage * layout.size()]);
    settle();
}

void FloatNetwork::settle() {
    const std::span<Block> values = rows.values.items();
    for (const auto& [row, order] : features.symmetric_rows())
        even_out(record_of(values, row, layout.row_blocks()), order);
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = values[i].rounded(stored_steps);
        values[i].round_into(rows.rounded[i]);
    }
    for (std::size_t i = 0; i < heads.values.size(); ++i)
        heads.rounded[i] =
            design.is_rounded ? heads.values[i].rounded(NetworkHead::weight_one) : heads.values[i];
}

ForwardPass::ForwardPass(Device& device, const FloatNetwork& network, std::size_t capacity)
    : selections(device, capacity * network.features.size()),
      sums(device, capacity * network.layout.row_blocks()),
      traces(device, capacity * network.layout.trace_size()),
      device_(device),
      network_(network),
      capacity_(capacity) {}

void ForwardPass::run(std::span<const Board> boards, std::span<float> scores) {
    for (std::size_t first = 0; first < boards.size(); first += capacity_) {
        const std::span<const Board> some = boards.subspan(first, std::min(capacity_, boards.size() - first));
        network_.features.select(device_, some, selections.items());
        device_.run(some.size(), SumRows{network_.layout.row_blocks(), network_.features.tables(),
                                         network_.rows.rounded.items(), selections.items(), sums.items()});
        device_.run(some.size(), RunHead{network_.layout, network_.heads.rounded.items(), some, sums.items(),
                                         traces.items(), scores.subspan(first)});
    }
}

}  // namespace outflank::trainer
