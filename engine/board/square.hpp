#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/board/kernels.hpp"

#ifdef __CUDACC__
#include <cuda/std/bit>
#endif

namespace outflank {

// The trainer runs the rules on a GPU. There nvcc drops a call to `std::popcount` and its like, without a
// warning, and all the code after it.
#ifdef __CUDACC__
namespace bit_library = ::cuda::std;
#else
namespace bit_library = std;
#endif

constexpr std::uint64_t swap_bytes(std::uint64_t word) {
#ifdef __CUDACC__
    return bit_library::byteswap(word);
#else
    return __builtin_bswap64(word);
#endif
}

/// 0 is a1, 1 is b1 and 63 is h8. Row 1 is drawn on top.
enum class Square : std::uint8_t { a1 = 0, pass = 64, none = 65 };

/// A square, or `Move::pass`.
using Move = Square;

/// A set of squares: bit n stands for square n.
using Bitboard = std::uint64_t;

constexpr int square_count = 64;

constexpr Square square_at(int column, int row) {
    return static_cast<Square>(8 * row + column);
}
constexpr std::size_t index(Square square) {
    return static_cast<std::size_t>(square);
}
constexpr int column_of(Square square) {
    return static_cast<int>(square) & 7;
}
constexpr int row_of(Square square) {
    return static_cast<int>(square) >> 3;
}
constexpr Bitboard bit(Square square) {
    return Bitboard{1} << index(square);
}
constexpr bool contains(Bitboard set, Square square) {
    return (set & bit(square)) != 0;
}
constexpr int count(Bitboard set) {
    return bit_library::popcount(set);
}
constexpr Square first_square(Bitboard set) {
    return static_cast<Square>(bit_library::countr_zero(set));
}

/// Square number `n` of the set, counting from 0 at a1.
constexpr Square nth_square(Bitboard set, int n) {
    for (; n > 0; --n) set &= set - 1;
    return first_square(set);
}

constexpr Bitboard all_squares = ~Bitboard{0};
constexpr Bitboard column_a = 0x0101010101010101;
constexpr Bitboard column_h = column_a << 7;
constexpr Bitboard corner_squares = 0x8100000000000081;
constexpr Bitboard x_squares = 0x0042000000004200;  ///< Diagonally next to a corner.
constexpr Bitboard c_squares = 0x4281000000008142;  ///< On an edge, next to a corner.
constexpr Bitboard edge_squares = 0xff818181818181ff;

/// The set and every square that touches it. A `Set` is a bitboard, or a vector of them.
template <class Set>
OUTFLANK_KERNEL constexpr Set with_neighbours(Set set) {
    const Set wide = set | ((set & ~column_h) << 1) | ((set & ~column_a) >> 1);
    return wide | (wide << 8) | (wide >> 8);
}

/// `for (Square square : Squares(set))` goes from a1 to h8.
class Squares {
public:
    explicit constexpr Squares(Bitboard set) : rest_(set) {}

    [[nodiscard]] constexpr Squares begin() const { return *this; }
    [[nodiscard]] static constexpr Squares end() { return Squares(0); }
    constexpr Square operator*() const { return first_square(rest_); }
    constexpr void operator++() { rest_ &= rest_ - 1; }
    constexpr bool operator==(const Squares&) const = default;

private:
    Bitboard rest_;
};

/// `f5`, or `pass`.
[[nodiscard]] std::string to_string(Move move);

/// A square in either case, or a pass spelled `pass`, `pa`, `ps` or `--`.
[[nodiscard]] std::optional<Move> to_move(std::string_view text);

}  // namespace outflank
