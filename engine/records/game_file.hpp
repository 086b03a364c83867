#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/records/format.hpp"
#include "engine/records/wthor.hpp"

/// Files of games, in any format.
namespace outflank {

struct GameFormat {
    std::string_view name;
    std::string_view extension;
    bool (*recognises)(std::string_view sample);  ///< Null for one that is read as another.
    GameSource (*open)(LineReader& reader, const std::filesystem::path& path);
    std::string (*write)(const Game& game);  ///< Null unless a file is just its games, one after another.
};

/// One that can be written.
[[nodiscard]] const GameFormat& format_named(std::string_view name);

/// By extension, or else `moves`.
[[nodiscard]] const GameFormat& format_for(const std::filesystem::path& path);

/// Detects a file's format by its content, and reads its games one at a time.
class GameReader {
public:
    /// `-` is stdin.
    explicit GameReader(const std::filesystem::path& path);

    /// `name` is what messages call the text.
    GameReader(std::string name, std::string_view text);

    /// As a GameSource. An Error names the file and the game, and a file with no game at all is one too.
    [[nodiscard]] std::optional<Game> next();

    /// Of the game that `next` last came to, good or bad, counted from 1.
    [[nodiscard]] std::size_t number() const { return number_; }

    /// That game, for a message.
    [[nodiscard]] std::string place() const;

    /// If the file is best read as a position a line, its lines; otherwise null.
    [[nodiscard]] LineReader* position_lines();

private:
    void start(const std::filesystem::path& path);

    std::string name_;
    std::unique_ptr<File> file_;
    std::unique_ptr<LineReader> lines_;
    const GameFormat* format_ = nullptr;
    GameSource source_;
    std::string_view advice_;  ///< A likely cause, to follow any error.
    std::size_t number_ = 0;
    bool has_ended_ = false;
};

/// Every game of a file, each with its cursor at its end. There is at least one, and a bad one is an Error.
[[nodiscard]] std::vector<Game> load_games(const std::filesystem::path& path);

/// Game `number`, counted from 1, whatever may be wrong with the others.
[[nodiscard]] Game load_game(const std::filesystem::path& path, std::size_t number);

/// Turns games into the bytes of one file.
class GameEncoder {
public:
    /// `path` is where the file will be, if it is anywhere.
    GameEncoder(const GameFormat& format, const std::optional<std::filesystem::path>& path);

    /// A game that the format cannot hold is an Error.
    [[nodiscard]] std::string encode(const Game& game);

    /// What must come before the games so far. Its size never changes.
    [[nodiscard]] std::string header() const { return wthor_ ? wthor_->header() : ""; }

    /// Saves any files that go beside this one.
    void save_companions() const;

private:
    const GameFormat& format_;
    std::optional<WthorWriter> wthor_;
};

void save_game(const std::filesystem::path& path, const GameFormat& format, const Game& game);

}  // namespace outflank
