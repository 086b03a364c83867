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

/// Writes games to a file, or to stdout if the path is `-`. The file is replaced only by `finish`.
class GameOutput {
public:
    GameOutput(const GameFormat& format, const std::string& path,
               Replace replace = Replace::if_nothing_is_lost);

    /// Throws GameRefused if the format cannot hold the game.
    void add(const Game& game);

    /// The comparison with what the file holds now, if one is needed.
    [[nodiscard]] std::optional<GameReplacement>& replacement() { return replacement_; }

    /// Replaces the file, unless no game was added. It is an Error if the old file has something that would
    /// be lost.
    void finish();

private:
    void flush();

    std::unique_ptr<FileDraft> draft_;
    std::optional<GameReplacement> replacement_;
    bool can_seek_;
    GameEncoder encoder_;
    std::string pending_;
    bool must_hold_;  ///< The header counts the games, and a pipe cannot seek back to it.
    bool has_games_ = false;
};

}  // namespace outflank::cli
