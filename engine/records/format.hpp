#pragma once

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

/// The format of a file is detected from this many bytes at its start.
constexpr std::size_t sample_size = 16384;

/// Writers reserve this many bytes, which hold most games.
constexpr std::size_t usual_record_size = 768;

/// Where pasted text divides into games.
enum class Division : std::uint8_t {
    lines,       ///< Each line is a game.
    paragraphs,  ///< A game also ends at a blank line or a title.
    ends,        ///< A game runs on until it is over, or a new one starts.
};

[[nodiscard]] std::string_view to_string(Division division);
[[nodiscard]] Division parse_division(std::string_view text);

struct ReadOptions {
    std::optional<Division> division{};  ///< If not given, it is detected.

    /// True for `hint` and `solve`, which answer every position. In a list of positions, a line that holds
    /// none is then an error, so that the answers stay in step with the lines.
    bool is_query = false;

    /// Receives notes on how the input was read, where that is not obvious. Each note names the file.
    std::function<void(const std::string&)> on_note{};
};

/// Sends the notes on one file to `ReadOptions::on_note`.
class Notes {
public:
    Notes(std::string file, const ReadOptions& options) : file_(std::move(file)), on_note_(options.on_note) {}

    [[nodiscard]] const std::string& file() const { return file_; }

    void add(std::string_view text) const;

    /// True only the first time that it is asked about `subject`.
    [[nodiscard]] bool is_new(std::string_view subject) { return subjects_.emplace(subject).second; }

    /// Gives the note only for the first line that it applies to.
    void add_once(std::size_t line, std::string_view text);

private:
    std::string file_;
    std::function<void(const std::string&)> on_note_;
    std::set<std::string> subjects_;
};

/// Returns a file's next game, with its cursor at its end, or nothing at the end of the file. A bad game
/// throws an Error and is skipped, so the next call reads the game after it.
using GameSource = std::function<std::optional<Game>()>;

/// Extracts one record at a time from a format that encloses each game in brackets, such as GGF or JSON.
struct Framing {
    char opener;  ///< Text before it is skipped, or refused if it holds moves.

    /// Returns the length of the record at the front of `text`, or nothing if the record is incomplete.
    std::optional<std::size_t> (*measure)(std::string_view text);

    /// Returns the next record as UTF-8. If the input ends inside a record, it returns the incomplete record.
    [[nodiscard]] std::optional<std::string> take(LineReader& reader) const;
};

/// Whether text starts as JSON objects do. After a title, an object counts only if it has `key`.
[[nodiscard]] bool looks_like_json(std::string_view text, std::string_view key);

/// The `measure` for games that are JSON objects.
[[nodiscard]] std::optional<std::size_t> measure_object(std::string_view text);

/// Call this on text between two games. It throws if the text holds moves, which would otherwise be lost.
void refuse_stray_moves(std::string_view text);

/// Parses a number whose size is below a billion. Larger ones are rejected, so that any result can be printed
/// in fixed point.
[[nodiscard]] std::optional<double> to_modest_real(std::string_view text);

/// Parses `GameInfo::dealt_moves`. Text that is not a number gives 0.
[[nodiscard]] int to_dealt_moves(std::string_view text);

/// Black's final discs, with any empty squares shared as the rules say.
[[nodiscard]] int black_discs_for(double margin);

}  // namespace outflank
