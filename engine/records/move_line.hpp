#pragma once

#include <string_view>
#include <vector>

#include "engine/board/square.hpp"

namespace outflank {

/// The moves in a line of pasted text, told from the prose round them. Whatever could be a mistyped move is
/// never taken for prose, because that would cut a game short without a word.
struct MoveLine {
    /// `mid_game` says that moves are expected, because a game before this line is not over.
    MoveLine(std::string_view text, bool mid_game);

    std::vector<Move> moves;
    std::string_view typo;      ///< What stands after them, if it is not prose.
    bool typo_is_last = false;  ///< No move follows it.
    bool has_prose = false;
};

}  // namespace outflank
