#pragma once

#include <optional>
#include <string>

#include "protocol/transport/console.hpp"
#include "protocol/transport/dialect.hpp"
#include "protocol/workspace/workspace.hpp"
#include "tools/terminal/last_game.hpp"
#include "tools/terminal/tutor.hpp"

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
    /// The coach's offer to take back a move. The machine waits until it is answered.
    struct Offer {
        Game before;
        Move move;
        Position after;
    };

    void run(const std::string& name, std::vector<std::string> words);

    /// Runs a command that teaches or helps. Returns false if this is not one.
    bool teach(const std::string& name, const std::vector<std::string>& words);

    void offer_to_take_back(Game before);
    /// Returns false if the word is neither a yes nor a no.
    bool answer_offer(const std::string& word);
    void check_no_offer() const;

    void welcome();
    void begin_game();
    void resume();
    void resign();
    void retry(std::string_view number);
    void analyze(std::string_view argument);
    void announce_result(bool is_news);
    void keep_game();
    void play_typed(std::string_view text);
    void press_enter();
    void hint();
    void undo(const std::vector<std::string>& words);
    void remark_on_repertoire(Colour owner);

    /// Plays until it is the human's turn again, or the game is over.
    void answer();
    void play_machine_move();

    void show_screen() const;
    void draw(Bitboard highlighted, const std::string& messages = "", const std::string& advice = "") const;
    [[nodiscard]] std::string fresh_screen() const;
    /// The width of the terminal, if the output goes to one.
    [[nodiscard]] std::optional<std::size_t> columns() const;
    void say(const std::string& line);
    [[nodiscard]] std::string prompt() const;
    [[nodiscard]] std::string clock_text() const;

    [[nodiscard]] const TerminalSettings& settings() const { return workspace_.settings().terminal; }
    [[nodiscard]] const Position& position() const { return session_.position(); }
    [[nodiscard]] bool is_humans_turn() const;
    [[nodiscard]] bool is_machines_turn() const;
    [[nodiscard]] bool has_resigned() const;
    [[nodiscard]] bool is_finished() const;

    Workspace& workspace_;
    Session& session_ = workspace_.session();
    Output output_;
    Output prompt_;
    Display display_;
    LastGame last_game_;
    std::stop_token stop_;  ///< Cuts short the current command.
    Tutor tutor_{workspace_};
    std::string messages_;
    std::optional<Advice> advice_;
    std::string page_;  ///< If there is one, it is shown in place of the board.
    std::optional<Offer> offer_;
    bool may_be_resigned_ = false;  ///< False for a loaded game, which can be played on whatever its result.
    Seconds human_time_{0};
    std::optional<Stopwatch> human_watch_;  ///< Runs while the human is to move.
};

}  // namespace outflank
