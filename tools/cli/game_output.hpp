#pragma once

#include <memory>
#include <string>

#include "engine/records/game_file.hpp"
#include "engine/storage/game_replacement.hpp"
#include "tools/cli/command_line.hpp"

namespace outflank::cli {

[[nodiscard]] Option out_option(std::string help);

/// The format that `--to` names, or else the extension of `--out`.
[[nodiscard]] const GameFormat& output_format(const CommandLine& line);

/// Games on their way to a file, which is replaced only by `finish`, or to stdout if the path is `-`.
class GameOutput {
public:
    GameOutput(const GameFormat& format, const std::string& path,
               Replace replace = Replace::if_nothing_is_lost);

    /// Throws GameRefused if the format cannot hold the game.
    void add(const Game& game);

    /// The comparison with what the file holds now, if one is needed.
    [[nodiscard]] std::optional<GameReplacement>& replacement() { return replacement_; }

    /// If there was no game, an old file stays. If it would lose something, that is an Error.
    void finish();

private:
    void flush();

    std::unique_ptr<FileDraft> draft_;
    std::optional<GameReplacement> replacement_;
    bool can_seek_;
    GameEncoder encoder_;
    std::string pending_;
    bool must_hold_;  ///< A header counts the games, and a pipe cannot go back to it.
    bool has_games_ = false;
};

}  // namespace outflank::cli
