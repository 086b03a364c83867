#pragma once

#include <variant>
#include <vector>

#include "engine/game/position.hpp"

/// Facts that speak for or against a move. Each can be checked on the board, or along the move's best line:
/// the move itself, and then the play that the search expects. protocol/coach puts them into words.
namespace outflank::coach {

/// There is no other legal move.
struct OnlyMove {};

/// Every legal move gives the same board, rotated or mirrored.
struct AllAlike {};

/// The best line ends with no disc left to one side.
struct WipeOut {
    Colour winner;
    std::vector<Move> line;
};

struct TakesCorner {};

/// The opponent can take this corner at once, and could not after the best move.
struct OffersCorner {
    Square corner;
};

/// The opponent had a move to this corner, and no longer has.
struct GuardsCorner {
    Square corner;
};

/// `line` is the best line, up to the move with which `taker` gets a corner.
struct CornerInLine {
    Colour taker;
    std::vector<Move> line;
};

/// The move touches this corner, which is empty.
struct NextToCorner {
    Square corner;
};

/// Discs that are placed or flipped by the move, and can never be flipped again.
struct WinsStableDiscs {
    Bitboard discs;
};

/// The same for the opponent's best reply.
struct YieldsStableDiscs {
    Square reply;
    Bitboard discs;
};

/// The opponent has to pass.
struct ForcesPass {};

/// The number of the opponent's legal moves after the move, and after another move.
struct OpponentMobility {
    int moves;
    Square other;
    int moves_after_other;
};

/// The number of the mover's legal moves after the opponent's best reply. The game is not over.
struct OwnMobility {
    Square reply;
    int moves;
};

/// The number of the mover's discs that touch an empty square after the move, and after another move.
struct Frontier {
    int discs;
    Square other;
    int discs_after_other;
};

/// In the best line, `side` fills the last square of a region: a group of empty squares that touch one
/// another, and no other empty square.
struct LastInRegion {
    Colour side;
    Bitboard region;
};

using Reason = std::variant<OnlyMove, AllAlike, WipeOut, TakesCorner, OffersCorner, GuardsCorner,
                            CornerInLine, NextToCorner, WinsStableDiscs, YieldsStableDiscs, ForcesPass,
                            OpponentMobility, OwnMobility, Frontier, LastInRegion>;

}  // namespace outflank::coach
