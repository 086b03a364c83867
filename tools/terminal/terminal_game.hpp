#pragma once

#include <optional>
#include <string>

#include "protocol/transport/console.hpp"
#include "protocol/transport/dialect.hpp"
#include "protocol/workspace/workspace.hpp"
#include "tools/terminal/last_game.hpp"

namespace outflank {

/// A game for a person at a terminal. It adds a drawn board, a clock and the taking of turns to the
/// shared commands, and leaves their meaning to the session.
class TerminalGame final : public Dialect {
public:
    /// The prompt has its own output, for a line editor. Each move is kept in `last_game_file`, if there is
    /// one.
    TerminalGame(Workspace& workspace, Output output, Output prompt, Display display,
                 std::filesystem::path last_game_file = {});

    [[nodiscard]] bool interrupts(std::string_view line) const override;
    [[nodiscard]] bool may_write_file(std::string_view line) const override;
    Next execute(const TextLine& line, const std::stop_token& stop) override;

    /// Says where the game is kept.
    void finish() override;

    /// Keeps the clock in the prompt up to date until it is stopped.
    void tick(const std::stop_token& stop) const;

private:
    void run(const std::string& name, std::vector<std::string> words);
    void begin_game();
    void keep_game();
    void play_typed(std::string_view text);
    void press_enter();
    void hint();
    void undo(const std::vector<std::string>& words);
    void remark_on_repertoire(Colour owner);

    /// Plays until it is the human's turn again, or the game is over.
    void answer();
    void play_machine_move();

    void draw(Bitboard highlighted) const;
    void say(const std::string& line);
    [[nodiscard]] std::string prompt() const;
    [[nodiscard]] std::string clock_text() const;

    [[nodiscard]] const TerminalSettings& settings() const { return workspace_.settings().terminal; }
    [[nodiscard]] const Position& position() const { return session_.position(); }
    [[nodiscard]] bool is_humans_turn() const;

    Workspace& workspace_;
    Session& session_ = workspace_.session();
    Output output_;
    Output prompt_;
    Display display_;
    LastGame last_game_;
    std::stop_token stop_;  ///< Cuts short the current command.
    std::string messages_;
    std::optional<Move> shown_hint_;
    Seconds human_time_{0};
    std::optional<Stopwatch> human_watch_;  ///< Runs while the human is to move.
};

}  // namespace outflank
