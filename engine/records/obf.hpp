#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "engine/board/board.hpp"

namespace outflank {

/// What a problem file says after the first `;` of a line: `A2:+38; C7:+36;`, or just `+38`.
struct WrittenAnswers {
    std::optional<Discs> best;
    std::map<Move, Discs> by_move;

    [[nodiscard]] std::optional<Discs> score_of(Move move) const;
};

/// Anything else there is a comment.
[[nodiscard]] WrittenAnswers parse_answers(std::string_view line);

}  // namespace outflank
