#pragma once

#include <atomic>
#include <cstdint>

#include "engine/board/symmetry.hpp"
#include "engine/eval/counts.hpp"

/// A *kernel* of the trainer is a struct with the spans that it works on, and a call operator that does the
/// work for one item. The same body runs on the CPU and on a GPU. This header and block.hpp hold the few
/// operations that the two spell differently.
#ifdef __CUDACC__
#define OUTFLANK_ANY_DEVICE __host__ __device__
#else
#define OUTFLANK_ANY_DEVICE
#endif

namespace outflank::trainer {

#ifdef __CUDACC__
/// A GPU cannot read the host's constants, so it has its own copy. For the same reason, a kernel passes a
/// constant to a function such as `std::min` as `+constant`, which is a value and not a reference.
__device__ const std::array<Rays, square_count> device_rays = rays;
#endif

OUTFLANK_ANY_DEVICE inline Bitboard moves_of(Board board) {
#ifdef __CUDA_ARCH__
    return portable::legal_moves(board.player, board.opponent);
#else
    return board.moves();
#endif
}

OUTFLANK_ANY_DEVICE inline Bitboard flips_of(Board board, Square square) {
#ifdef __CUDA_ARCH__
    return portable::flips(board.player, board.opponent, device_rays[index(square)]);
#else
    return board.flips(square);
#endif
}

/// Adds `amount` to a counter that all items share, and returns its old value.
OUTFLANK_ANY_DEVICE inline std::uint32_t reserve(std::uint32_t& counter, std::uint32_t amount) {
#ifdef __CUDA_ARCH__
    return atomicAdd(&counter, amount);
#else
    return std::atomic_ref(counter).fetch_add(amount, std::memory_order_relaxed);
#endif
}

/// A GPU needs no such hint: while one thread waits for memory, it runs others.
template <class Item>
OUTFLANK_ANY_DEVICE void prefetch([[maybe_unused]] const Item* first, [[maybe_unused]] std::size_t items) {
#ifndef __CUDA_ARCH__
    constexpr std::size_t cache_line = 64;
    for (std::size_t byte = 0; byte < items * sizeof(Item); byte += cache_line)
        __builtin_prefetch(reinterpret_cast<const char*>(first) + byte);
#endif
}

/// The position after a move, seen by whoever moves next.
struct Successor {
    Board board;
    Bitboard moves;  ///< There are none if the game is over.
    int sign;        ///< Turns a score of `board` into one for the player of the move. It is 1 after a pass.

    OUTFLANK_ANY_DEVICE static Successor of(Board parent, Square move) {
        const Board child = parent.after(move, flips_of(parent, move));
        if (const Bitboard replies = moves_of(child); replies != 0) return {child, replies, -1};
        return {child.swapped(), moves_of(child.swapped()), 1};
    }
};

}  // namespace outflank::trainer
