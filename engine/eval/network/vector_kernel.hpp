#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "engine/eval/network/lanes.hpp"
#include "engine/eval/network/packed_head.hpp"
#include "engine/eval/network/selection.hpp"

#ifdef OUTFLANK_SIMD128

OUTFLANK_BEGIN_KERNELS

/// The summands that are turned in one way. They are added up as they are, and only their sum is turned.
struct TurnGroup {
    std::array<std::uint8_t, summand_count> places;
    std::size_t size;
    CornerOrder to_next;  ///< Brings the sum so far to the orientation of the next group's rows.
};

/// The rows that need no turn come last, which leaves the sum the right way up.
inline constexpr auto turn_groups = [] {
    std::array<TurnGroup, symmetries.size()> groups{};
    const auto turn_of = [](std::size_t group) {
        return CornerOrder::of(symmetries[(group + 1) % symmetries.size()]);
    };
    for (std::size_t i = 0; i < groups.size(); ++i) {
        for (const Summand& summand : summands) {
            if (summand.turn == turn_of(i)) groups[i].places[groups[i].size++] = summand.place;
        }
        groups[i].to_next = i + 1 < groups.size() ? turn_of(i).then(turn_of(i + 1).inverse()) : same_corners;
    }
    return groups;
}();

/// The arithmetic of `PortableKernel`, on the vectors of any of the units in lanes.hpp.
template <class Lanes>
class VectorKernel {
public:
    using Head = PackedHead;

    [[gnu::always_inline]] static int score(const auto& row_at, const Head& head, std::size_t hidden_groups) {
        WrappingInts total{static_cast<std::uint32_t>(head.output_bias)};
        alignas(64) Inputs inputs;
        HalfSum corners;
        HalfSum board;
        constexpr auto groups = std::make_index_sequence<turn_groups.size()>();
        if constexpr (parts < corner_count) {
            add_groups(&corners, &board, row_at, groups);
        } else {
            // The smallest vectors have registers for only one half of the rows at a time.
            add_groups(&corners, nullptr, row_at, groups);
            add_groups(nullptr, &board, row_at, groups);
        }
#pragma GCC unroll 2
        for (std::size_t parity = 0; parity < 2; ++parity) {
            WrappingShorts squares{};
#pragma GCC unroll 4
            for (std::size_t part = 0; part < parts; ++part) {
                const Shorts sums = corners.totals(part, parity);
                Lanes::add_products(total, sums, load<Shorts>(&head.direct[(parity * parts + part) * lanes]));
                squares = at_most<INT16_MAX>(squares + reinterpret_cast<WrappingShorts>(squared(sums)));
            }
            store(&inputs[parity * corner_width / 4], corners_added(squares));
        }
#pragma GCC unroll 8
        for (std::size_t i = 0; i < 2 * parts; ++i) {
            const Shorts sums = board.totals(i % parts, i / parts);
            Lanes::add_products(total, sums, load<Shorts>(&head.direct[first_board_value + i * lanes]));
            store(&inputs[(corner_width + i * lanes) / 2], squared(sums));
        }
        for (std::size_t group = 0; group < hidden_groups; ++group)
            add_hidden_units(total, inputs, head.groups[group]);

        std::uint32_t sum = 0;
        for (const std::uint32_t lane : load<std::array<std::uint32_t, lanes / 2>>(&total)) sum += lane;
        return static_cast<std::int32_t>(sum);
    }

private:
    // NOLINTBEGIN(readability-redundant-typename): Clang 14 needs it.
    using Shorts = typename Lanes::Shorts;
    using WrappingShorts = typename Lanes::WrappingShorts;
    using Ints = typename Lanes::Ints;
    using WrappingInts = typename Lanes::WrappingInts;
    // NOLINTEND(readability-redundant-typename)
    using Inputs = std::array<std::int32_t, network_inputs / 2>;  ///< In pairs.

    static constexpr std::size_t lanes = sizeof(Shorts) / sizeof(std::int16_t);
    static constexpr std::size_t parts = board_width / sizeof(Shorts);  ///< The vectors in half a row.
    static constexpr std::size_t corner_lanes = corner_width / 2;
    static_assert(first_board_value == board_width && corner_width == sizeof(Lanes128::Shorts));
    static_assert(summand_count * UINT8_MAX <= UINT16_MAX &&
                  units_per_group * sizeof(std::int32_t) == board_width);

    template <class Vector>
    [[gnu::always_inline]] static Vector load(const void* values) {
        Vector vector;
        std::memcpy(&vector, values, sizeof vector);
        return vector;
    }

    [[gnu::always_inline]] static void store(void* values, auto vector) {
        std::memcpy(values, &vector, sizeof vector);
    }

    /// The sums of 64 bytes. Widening the bytes would be the bottleneck. So each pair is added as one 16-bit
    /// number, and its high byte once more by itself; `totals` takes the two sums apart.
    class HalfSum {
    public:
        /// An addition has to wait for the last one in its sum, so several rows are first added to each
        /// other.
        [[gnu::always_inline]] void add(std::size_t first_value, const auto&... rows) {
#pragma GCC unroll 4
            for (std::size_t part = 0; part < parts; ++part) {
                const auto add_part = [&](auto... bytes) {
                    (pin_in_register(bytes), ...);
                    WrappingShorts pairs = (bytes + ...);
                    WrappingShorts high = ((bytes >> 8) + ...);
                    pin_in_register(pairs);
                    pin_in_register(high);
                    pairs_[part] += pairs;
                    high_[part] += high;
                };
                add_part(load<WrappingShorts>(&rows.values[first_value + part * sizeof(Shorts)])...);
                pin_in_register(pairs_[part]);
                pin_in_register(high_[part]);
            }
        }

        template <CornerOrder Order>
        [[gnu::always_inline]] void turn() {
            pairs_ = turned<Order>(pairs_, std::make_index_sequence<parts>());
            high_ = turned<Order>(high_, std::make_index_sequence<parts>());
        }

        /// The sums of the even values of a part if `parity` is 0, and else of the odd ones.
        [[nodiscard, gnu::always_inline]] Shorts totals(std::size_t part, std::size_t parity) const {
            constexpr std::uint16_t offset = summand_count * NetworkRow::zero;
            return reinterpret_cast<Shorts>((parity == 0 ? pairs_[part] - (high_[part] << 8) : high_[part]) -
                                            offset);
        }

    private:
        using Parts = std::array<WrappingShorts, parts>;

        /// The lane of the four corners that lands on `lane`.
        static constexpr std::size_t source(CornerOrder order, std::size_t lane) {
            return order.source(lane / corner_lanes) * corner_lanes + lane % corner_lanes;
        }

        template <CornerOrder Order, std::size_t First, std::size_t... Lane>
        [[gnu::always_inline]] static WrappingShorts turned_part(const Parts& all,
                                                                 std::index_sequence<Lane...>) {
            if constexpr (parts == corner_count) {
                return all[source(Order, First) / lanes];
            } else {
                return __builtin_shufflevector(all.front(), all.back(), source(Order, First + Lane)...);
            }
        }

        template <CornerOrder Order, std::size_t... Part>
        [[gnu::always_inline]] static Parts turned(const Parts& all, std::index_sequence<Part...>) {
            return {turned_part<Order, Part * lanes>(all, std::make_index_sequence<lanes>())...};
        }

        Parts pairs_{};
        Parts high_{};
    };

    /// Either sum may be `nullptr`, which leaves that half of the rows out.
    template <std::size_t Group, class Corners, class WholeBoard>
    [[gnu::always_inline]] static void add_group(Corners corners, WholeBoard board, const auto& row_at) {
        constexpr const TurnGroup& group = turn_groups[Group];
        const auto add = [&](const auto&... rows) {
            if constexpr (!std::is_null_pointer_v<Corners>) corners->add(0, rows...);
            if constexpr (!std::is_null_pointer_v<WholeBoard>) board->add(first_board_value, rows...);
        };
        // Given straight code, V8 loads every row before it adds any, and runs out of registers.
#ifdef __wasm__
#pragma GCC unroll 1
#else
#pragma GCC unroll 32
#endif
        for (std::size_t i = 1; i < group.size; i += 2)
            add(row_at(group.places[i - 1]), row_at(group.places[i]));
        if constexpr (group.size % 2 == 1) add(row_at(group.places[group.size - 1]));
        if constexpr (!std::is_null_pointer_v<Corners>) corners->template turn<group.to_next>();
    }

    template <std::size_t... Group>
    [[gnu::always_inline]] static void add_groups(auto corners, auto board, const auto& row_at,
                                                  std::index_sequence<Group...>) {
        (add_group<Group>(corners, board, row_at), ...);
    }

    template <int Limit, class Vector>
    [[gnu::always_inline]] static Vector at_most(Vector values) {
        const Vector most = Vector{} + Limit;
        return values < most ? values : most;
    }

    template <class Vector>
    [[gnu::always_inline]] static Vector rectified(Vector values) {
        return values > 0 ? values : Vector{};
    }

    [[gnu::always_inline]] static Shorts squared(Shorts sums) {
        // `rounded_square` drops 15 bits, which is too many.
        constexpr int lift = (15 - NetworkHead::square_shift) / 2;
        return Lanes::rounded_square(at_most<NetworkHead::most_squared>(rectified(sums)) << lift);
    }

    /// Adds up the corners that lie side by side in a vector.
    [[gnu::always_inline]] static Lanes128::WrappingShorts corners_added(WrappingShorts squares) {
        const auto corners = load<std::array<Lanes128::WrappingShorts, lanes / corner_lanes>>(&squares);
        Lanes128::WrappingShorts sum = corners.front();
#pragma GCC unroll 4
        for (std::size_t i = 1; i < corners.size(); ++i) sum = at_most<INT16_MAX>(sum + corners[i]);
        return sum;
    }

    [[gnu::always_inline]] static void add_hidden_units(WrappingInts& total, Inputs& inputs,
                                                        const Head::Group& group) {
        constexpr std::size_t units = lanes / 2;
        // Each product waits for the one before it in its sum, so there are at least four sums.
        constexpr std::size_t turns = 4 / parts;
        std::array<WrappingInts, turns * parts> sums{};
        // Broadcasting from memory is free; left to itself the compiler would shuffle registers instead.
        asm("" : "+m"(inputs));
#ifdef OUTFLANK_AVX2
#pragma GCC unroll 40
#else
#pragma GCC unroll 1
#endif
        for (std::size_t pair = 0; pair < inputs.size(); ++pair) {
            const auto both = reinterpret_cast<Shorts>(Ints{} + inputs[pair]);
#pragma GCC unroll 4
            for (std::size_t part = 0; part < parts; ++part) {
                WrappingInts& sum = sums[pair % turns * parts + part];
                Lanes::add_products(sum, both, load<Shorts>(&group.weights[pair][part * units]));
                pin_in_register(sum);
            }
        }
#pragma GCC unroll 4
        for (std::size_t part = 0; part < parts; ++part) {
            auto sum = load<WrappingInts>(&group.bias[part * units]);
#pragma GCC unroll 4
            for (std::size_t turn = 0; turn < turns; ++turn) sum += sums[turn * parts + part];
            const Ints hidden =
                at_most<INT16_MAX>(rectified(reinterpret_cast<Ints>(sum) >> NetworkHead::hidden_shift));
            // The upper half of each unit's lane is 0, so only the lower half of its weight counts.
            Lanes::add_products(total, reinterpret_cast<Shorts>(hidden),
                                load<Shorts>(&group.output[part * units]));
        }
    }
};

OUTFLANK_END_KERNELS

#endif
