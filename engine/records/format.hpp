#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "engine/game/game.hpp"
#include "engine/records/line_reader.hpp"

/// What the formats have in common.
namespace outflank {

/// Gives a file's next game, with its cursor at its end. A bad game is an Error, and has been consumed, so
/// the one after it can still be read.
using GameSource = std::function<std::optional<Game>()>;

/// Cuts one record at a time out of a format whose games are set in brackets of some kind.
struct Framing {
    char opener;  ///< Whatever comes before it is skipped.

    /// The length of the record at the front of `text`, if that holds all of it.
    std::optional<std::size_t> (*measure)(std::string_view text);

    /// At the end of the input, it is whatever is left.
    [[nodiscard]] std::optional<std::string> take(LineReader& reader) const;
};

/// A finite number that is far above anything real, and low enough to print in fixed point.
[[nodiscard]] std::optional<double> to_modest_real(std::string_view text);

/// Reads `[[h:]m:]s`.
[[nodiscard]] std::optional<Seconds> to_duration(std::string_view text);

/// A date in any of the ways that the formats write it, Unix time included.
struct Date {
    std::vector<std::string> parts;  ///< As many as are known of the year, month and day.
    std::string time;                ///< The time of day is empty if it is not known.

    explicit Date(std::string_view text);
};

/// Black's final discs, with any empty squares shared as the rules say.
[[nodiscard]] int black_discs_for(double margin);

}  // namespace outflank
