#pragma once

#include "engine/search/request.hpp"

/// How people judge a move without searching. Every value is roughly in discs, and higher is better.
namespace outflank {

constexpr int greatest_naivety = 100;

/// A beginner flips as many discs as possible, heads for the edges, and loves corners.
[[nodiscard]] double beginners_value(Board board, Square move);

/// A club player wants more moves than the opponent, few frontier discs, and safe corners. Discs count only
/// near the end.
[[nodiscard]] double club_players_value(Board board, Square move);

/// What a move seems to be worth. A `naivety` of 0 gives the search's score, 50 the club player's value, and
/// 100 the beginner's. Any other mixes the two that it lies between.
[[nodiscard]] double perceived_value(Board board, const RatedMove& rated, int naivety);

/// Whether the move lets the opponent take a corner that was out of their reach.
[[nodiscard]] bool opens_corner(Board board, Square move);

}  // namespace outflank
