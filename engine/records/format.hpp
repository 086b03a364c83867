#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "engine/game/game.hpp"
#include "engine/records/date.hpp"
#include "engine/records/line_reader.hpp"

/// What the formats have in common.
namespace outflank {

/// A file's format is decided on so many bytes.
constexpr std::size_t sample_size = 16384;

/// Where pasted text divides into games.
enum class Division : std::uint8_t {
    lines,       ///< Each line is a game.
    paragraphs,  ///< A game also ends at a blank line or a title.
    ends,        ///< A game runs on until it is over, or another plainly starts.
};

[[nodiscard]] std::string_view to_string(Division division);
[[nodiscard]] Division parse_division(std::string_view text);

struct ReadOptions {
    std::optional<Division> division{};  ///< Without one, the text itself decides.

    /// Whether each position is to be answered. Then a pipe is not waited for between lines, and in a list of
    /// positions a line that holds none is an error, so that the answers stay in step.
    bool is_query = false;

    /// Is told how the input was read, where that is not obvious. The note names the file.
    std::function<void(const std::string&)> on_note{};
};

/// What a GameReader shares with the source of its format.
struct GameInput {
    LineReader lines;
    std::string name;
    std::filesystem::path path{};
    ReadOptions options{};
    bool is_live = false;     ///< The sender may be waiting for an answer before it sends more.
    bool is_hurried = false;  ///< The source may return nothing instead of waiting for another line.

    // The source sets these.
    bool is_by_line = false;  ///< Each game is one line.
    std::size_t line = 0;     ///< The line of the last game or fault, or 0 if the format goes by no lines.
    std::string line_text{};

    void note(std::string_view text) const;

    /// A note is given only for the first line that it applies to.
    void note_once(std::size_t line_number, std::string_view text);
    std::set<std::string, std::less<>> notes_given{};
};

/// Gives a file's next game, with its cursor at its end. A bad game is an Error, and has been consumed, so
/// the one after it can still be read.
using GameSource = std::function<std::optional<Game>()>;

/// Cuts one record at a time out of a format whose games are set in brackets of some kind.
struct Framing {
    char opener;  ///< What comes before it is skipped, unless it holds moves.

    /// The length of the record at the front of `text`, if that holds all of it.
    std::optional<std::size_t> (*measure)(std::string_view text);

    /// Returns the next record as UTF-8. At the end of the input, that is whatever is left.
    [[nodiscard]] std::optional<std::string> take(LineReader& reader) const;
};

/// Whether text starts as JSON objects do. After a title, an object counts only if it has `key`.
[[nodiscard]] bool looks_like_json(std::string_view text, std::string_view key);

/// The `measure` for games that are JSON objects.
[[nodiscard]] std::optional<std::size_t> measure_object(std::string_view text);

/// Throws if text that lies between a format's games holds moves, which would be lost.
void refuse_stray_moves(std::string_view text);

/// A finite number that is far above anything real, and low enough to print in fixed point.
[[nodiscard]] std::optional<double> to_modest_real(std::string_view text);

/// Reads `[[h:]m:]s`.
[[nodiscard]] std::optional<Seconds> to_duration(std::string_view text);

/// Reads a number of dealt moves. Anything else is none.
[[nodiscard]] int to_dealt_moves(std::string_view text);

/// Black's final discs, with any empty squares shared as the rules say.
[[nodiscard]] int black_discs_for(double margin);

}  // namespace outflank
