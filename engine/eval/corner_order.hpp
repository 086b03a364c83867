#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "engine/board/symmetry.hpp"

namespace outflank {

constexpr std::size_t corner_count = 4;

/// Where a symmetry takes the board's corners, counted a1, h1, a8, h8.
struct CornerOrder {
    std::uint8_t sources;  ///< Two bits a corner.

    [[nodiscard]] static constexpr CornerOrder of(Symmetry symmetry) {
        constexpr std::array<Square, corner_count> corners{square_at(0, 0), square_at(7, 0), square_at(0, 7),
                                                           square_at(7, 7)};
        std::size_t sources = 0;
        for (std::size_t from = 0; from < corner_count; ++from) {
            for (std::size_t to = 0; to < corner_count; ++to) {
                if (symmetry(corners[from]) == corners[to]) sources |= from << (2 * to);
            }
        }
        return {static_cast<std::uint8_t>(sources)};
    }

    /// The corner that lands on `corner`.
    [[nodiscard]] constexpr std::size_t source(std::size_t corner) const {
        return (std::size_t{sources} >> (2 * corner)) % corner_count;
    }

    [[nodiscard]] constexpr CornerOrder then(CornerOrder next) const {
        std::size_t both = 0;
        for (std::size_t to = 0; to < corner_count; ++to) both |= source(next.source(to)) << (2 * to);
        return {static_cast<std::uint8_t>(both)};
    }

    [[nodiscard]] constexpr CornerOrder inverse() const {
        std::size_t back = 0;
        for (std::size_t to = 0; to < corner_count; ++to) back |= to << (2 * source(to));
        return {static_cast<std::uint8_t>(back)};
    }

    constexpr bool operator==(const CornerOrder&) const = default;
};

constexpr CornerOrder same_corners = CornerOrder::of({});

}  // namespace outflank
