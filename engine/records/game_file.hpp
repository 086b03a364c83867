#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/error.hpp"
#include "engine/records/format.hpp"
#include "engine/records/pasted.hpp"
#include "engine/records/wthor.hpp"

/// Files of games, in any format.
namespace outflank {

struct GameFormat {
    std::string_view name;
    std::string_view extension;
    bool (*recognises)(std::string_view sample);  ///< Null for a format that is read as another one.

    /// Reads the next game, as a GameSource does. It is null for WTHOR and pasted text, whose readers keep
    /// state.
    std::optional<Game> (*read)(LineReader& reader);

    /// Null for a format that cannot be written, and for WTHOR, whose files need a header.
    std::string (*write)(const Game& game);
};

/// Returns a format that can be written.
[[nodiscard]] const GameFormat& format_named(std::string_view name);

/// Chooses by the extension. An unknown extension gives `moves`.
[[nodiscard]] const GameFormat& format_for(const std::filesystem::path& path);

/// A position that was read for `hint` or `solve`, or the reason why a line or a game gave none.
struct ListedPosition {
    /// In a list, this is the position's own line. Otherwise it has the game's number and its last board.
    TextLine line;
    Position position{};
    std::string error{};
};

/// Detects a file's format by its content, and reads its games one at a time.
class GameReader {
public:
    /// `-` is stdin.
    explicit GameReader(const std::filesystem::path& path, const ReadOptions& options = {});

    /// `name` is what messages call the text.
    GameReader(std::string name, std::string_view text, const ReadOptions& options = {});

    /// Returns the next game, or nothing at the end. A bad game throws an Error that names the file and the
    /// game, and the next call reads on after it. A file with no game at all throws too.
    [[nodiscard]] std::optional<Game> next();

    /// Returns the last positions of the next games, or an empty list at the end. On a pipe, it waits for the
    /// first position only, and adds those that have already arrived.
    [[nodiscard]] std::vector<ListedPosition> next_batch();

    /// The number of the last game that was read or refused, counted from 1.
    [[nodiscard]] std::size_t number() const { return number_; }

    /// Names that game for a message, as in `games.pgn: game 3`.
    [[nodiscard]] std::string place() const;

private:
    void open(const std::filesystem::path& path, const ReadOptions& options);
    [[nodiscard]] std::optional<Game> take_game();
    [[nodiscard]] std::optional<Game> take_pasted_game();

    /// Gives a note for each kind of detail that was not understood, at the first game that has it.
    void note_unread(const GameInfo& info);
    [[nodiscard]] std::string explained(const Error& error) const;

    std::unique_ptr<File> file_;
    std::unique_ptr<LineReader> lines_;
    std::unique_ptr<Notes> notes_;
    std::optional<PastedReader> pasted_;
    GameSource source_;        ///< It reads every format but pasted text.
    std::string_view advice_;  ///< A likely cause, which is added to any error.
    TextLine line_;            ///< Where the last game or fault is in pasted text. Otherwise its number is 0.
    std::string last_date_;
    std::size_t number_ = 0;
    bool is_query_;
    bool is_live_ = false;  ///< The input is a pipe, and its sender may be waiting for answers.
    bool has_ended_ = false;
};

/// Returns game `number`, counted from 1. Faults in the other games are ignored.
[[nodiscard]] Game load_game(const std::filesystem::path& path, std::size_t number,
                             const ReadOptions& options = {});

/// Turns games into the bytes of one file.
class GameEncoder {
public:
    /// `path` is where the file will be saved. Leave it out for a pipe.
    GameEncoder(const GameFormat& format, const std::optional<std::filesystem::path>& path);

    /// A game that the format cannot hold is an Error.
    [[nodiscard]] std::string encode(const Game& game);

    /// The header for the games encoded so far, or empty if the format has none. Its size never changes.
    [[nodiscard]] std::string header() const { return wthor_ ? wthor_->header() : ""; }

    /// Saves the files that belong beside this one: WTHOR's lists of names.
    void save_companions() const;

private:
    const GameFormat& format_;
    std::optional<WthorWriter> wthor_;
};

void save_game(const std::filesystem::path& path, const GameFormat& format, const Game& game);

}  // namespace outflank
