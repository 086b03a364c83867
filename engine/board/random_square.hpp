#pragma once

#include "engine/base/random.hpp"
#include "engine/board/square.hpp"

namespace outflank {

/// Each square of the set, which must not be empty, is equally likely.
constexpr Square random_square(Bitboard set, Random& random) {
    return nth_square(set, random.below(count(set)));
}

}  // namespace outflank
