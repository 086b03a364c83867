#pragma once

#include <optional>
#include <string>

#include "engine/session/settings.hpp"

/// Who gives hints and analysis, when the engine may also be playing at some lower strength.
namespace outflank {

/// Whom a flag or a `set` command is meant for, in a command of the kind `use`. Where the engine also plays,
/// a level is for its moves alone. In the terminal game so is any other player, except that of the human's
/// colour.
[[nodiscard]] Audience audience_of(const Setting& setting, std::optional<Colour> colour, Use use,
                                   const Settings& settings);

/// The adviser as it reviews a game: `master` or `pointy`, with a limit and without a book.
[[nodiscard]] PlayerSettings as_reviewer(const PlayerSettings& player);

/// What a report says of its search, such as `master at depth 20` or `master for about 1 s, with the book`.
[[nodiscard]] std::string describe_searcher(const PlayerSettings& player);

/// The same for both colours. It names the colours only if they differ.
[[nodiscard]] std::string describe_searcher(const Settings& settings);

}  // namespace outflank
