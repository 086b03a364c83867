#include "engine/eval/network/network_file.hpp"

#include <utility>

#include "engine/base/error.hpp"

namespace outflank {
namespace {

struct NetworkShape {
    std::uint32_t corner_values = corner_width;
    std::uint32_t board_values = board_width;
    std::uint32_t hidden_groups = 1;
    std::uint32_t stages = stage_count;
    std::uint32_t rows = network_row_count;  ///< Fewer rows leave out the flagged patterns.

    [[nodiscard]] bool fits() const {
        return corner_values <= corner_width && board_values <= board_width && hidden_groups >= 1 &&
               hidden_groups <= most_hidden_groups && stages == stage_count &&
               (rows == network_row_count || rows == unflagged_row_count);
    }

    [[nodiscard]] std::size_t inputs() const { return corner_values + board_values; }
    [[nodiscard]] std::size_t units() const { return hidden_groups * units_per_group; }
    [[nodiscard]] std::size_t row_size() const { return corner_count * corner_values + board_values; }

    /// Where our own head has the file's input number `input`.
    [[nodiscard]] std::size_t padded(std::size_t input) const {
        return input < corner_values ? input : input - corner_values + corner_width;
    }
};

/// Calls `visit(number)` for each number of a head, in the order of the file. The weights go by pair of
/// inputs, then hidden unit, then input within the pair.
void for_each_number(auto& head, const NetworkShape& shape, auto visit) {
    for (std::size_t pair = 0; pair < shape.inputs(); pair += 2) {
        for (std::size_t unit = 0; unit < shape.units(); ++unit) {
            for (std::size_t input = pair; input < std::min(pair + 2, shape.inputs()); ++input)
                visit(head.weights[shape.padded(input)][unit]);
        }
    }
    for (std::size_t unit = 0; unit < shape.units(); ++unit) visit(head.hidden_bias[unit]);
    for (std::size_t unit = 0; unit < shape.units(); ++unit) visit(head.output[unit]);
    for (std::size_t input = 0; input < shape.inputs(); ++input) visit(head.direct[shape.padded(input)]);
    visit(head.output_bias);
}

void get_head(ByteReader& in, const NetworkShape& shape, NetworkHead& head) {
    for_each_number(head, shape, [&]<class Number>(Number& number) { number = in.get<Number>(); });
}

NetworkRow get_row(ByteReader& in, const NetworkShape& shape) {
    if (shape.row_size() == network_width) return in.get<NetworkRow>();
    NetworkRow row = NetworkRow::blank();
    const std::span<std::uint8_t> values(row.values);
    for (std::size_t corner = 0; corner < corner_count; ++corner)
        in.get_all(values.subspan(corner * corner_width, shape.corner_values));
    in.get_all(values.subspan(first_board_value, shape.board_values));
    return row;
}

/// `is_present(number)` says whether `in` has that stored row.
Network get_rows(ByteReader& in, const NetworkShape& shape, Network::Heads heads, auto is_present) {
    std::size_t next = 0;
    const auto next_row = [&] {
        const std::size_t number = next++;
        return number < shape.rows && is_present(number) ? get_row(in, shape) : NetworkRow::blank();
    };
    return {next_row, std::move(heads)};
}

}  // namespace

void put_network(ByteWriter& out, const Network& network) {
    const Network::Heads& heads = network.heads();
    const NetworkShape shape{.hidden_groups = static_cast<std::uint32_t>(heads.hidden_groups)};
    out.put(shape);
    out.put(heads.tempo);
    for (const NetworkHead& head : heads.by_stage)
        for_each_number(head, shape, [&](auto number) { out.put(number); });

    std::vector<const NetworkRow*> rows = network.stored_rows();
    const auto is_blank = [blank = NetworkRow::blank()](const NetworkRow* row) { return *row == blank; };
    std::vector<std::uint8_t> present((rows.size() + 7) / 8);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (!is_blank(rows[i])) present[i / 8] |= static_cast<std::uint8_t>(1U << i % 8);
    }
    out.put_all<std::uint8_t>(present);
    std::erase_if(rows, is_blank);
    for (const NetworkRow* row : rows) out.put(*row);
}

Network get_network(ByteReader& in) {
    const auto shape = in.get<NetworkShape>();
    if (!shape.fits()) {
        throw Error(
            "this release cannot hold a network with {} rows of {} values a corner and {} for the board, {} "
            "stages "
            "and {} hidden units",
            shape.rows, shape.corner_values, shape.board_values, shape.stages, shape.units());
    }
    Network::Heads heads{.hidden_groups = shape.hidden_groups, .tempo = in.get<Tempo>()};
    for (NetworkHead& head : heads.by_stage) get_head(in, shape, head);
    const std::string_view present = in.take((shape.rows + 7) / 8);
    return get_rows(in, shape, std::move(heads), [&](std::size_t row) {
        return (static_cast<std::uint8_t>(present[row / 8]) >> row % 8 & 1) != 0;
    });
}

Network get_narrow_network(ByteReader& in) {
    constexpr NetworkShape shape{
        .corner_values = 8, .board_values = 32, .hidden_groups = 2, .rows = unflagged_row_count};
    constexpr std::size_t padding_after_a_head = 12;
    ByteReader rows(in.take(shape.rows * shape.row_size()));
    Network::Heads heads{.hidden_groups = shape.hidden_groups, .tempo = {.at_the_end = 150, .per_empty = -2}};
    for (NetworkHead& head : heads.by_stage) {
        get_head(in, shape, head);
        in.take(padding_after_a_head);
    }
    return get_rows(rows, shape, std::move(heads), [](std::size_t /*row*/) { return true; });
}

}  // namespace outflank
