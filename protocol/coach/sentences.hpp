#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/coach/explanation.hpp"

/// An explanation in English. The side `reader`, if there is one, is called "you".
namespace outflank::coach {

/// `Black` or `White`.
[[nodiscard]] std::string side_name(Colour colour);

/// Such as `1 disc` or `about 12 discs`.
[[nodiscard]] std::string describe_discs(double discs, bool is_exact);

/// What a move leads to with best play, such as `you end about 4 discs ahead`.
[[nodiscard]] std::string describe_outlook(const RatedMove& rated, Colour mover,
                                           std::optional<Colour> reader);

/// Such as `about 12 discs`.
[[nodiscard]] std::string describe_loss(const Explanation& explanation);

/// A sentence for each of the first `most` reasons. After a mistake, one more names the best move.
[[nodiscard]] std::vector<std::string> describe_reasons(const Explanation& explanation,
                                                        std::optional<Colour> reader, std::size_t most = 2);

/// The answer to `why`: a verdict on the move and then its reasons, a sentence a line.
[[nodiscard]] std::string describe(const Explanation& explanation, std::optional<Colour> reader);

}  // namespace outflank::coach
