#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>

#include "engine/analysis/analysis.hpp"
#include "engine/session/books.hpp"
#include "engine/session/players.hpp"

namespace outflank {

/// How a command follows a search, and cuts it short.
struct Watch {
    std::stop_token stop{};
    std::function<void(const SearchResult&)> on_progress{};
};

/// What the commands mean, whichever dialect they come in: a game, its clocks and the settings. A method
/// that throws has changed nothing.
class Session {
public:
    /// `settings_file` is where the settings are saved unless another file is named.
    Session(Settings settings, std::filesystem::path settings_file, Scope scope = Scope::engine);

    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] Scope scope() const { return scope_; }
    void set(std::optional<Colour> colour, std::string_view name, std::string_view value);
    void save_settings(const std::optional<std::filesystem::path>& file) const;

    [[nodiscard]] const Game& game() const { return game_; }

    /// Starts afresh: the clocks are full, and the strategies forget what they knew.
    void new_game(Game game);

    /// Starts a game from one of the balanced openings.
    void new_balanced_game();

    /// Takes up a record that may well be the same game, so the strategies keep what they know.
    void resume_game(Game game);

    /// Without a colour, the move is for whoever can make it.
    void play(std::optional<Colour> colour, const Ply& ply);
    void undo();
    void redo();

    /// Plays the record's next move, or else the engine's.
    Move step(const Watch& watch);

    void set_time_control(std::optional<TimeControl> control);
    void set_time_left(Colour colour, Seconds remaining, int moves_due);

    /// The mover's choice under `clock`. It is not played. In a finished game it is a pass.
    [[nodiscard]] SearchResult choose(const std::optional<Clock>& clock, const Watch& watch);

    /// Chooses `colour`'s move on its own clock, and plays it.
    Move generate(Colour colour, const Watch& watch);

    /// The best moves by the mover's strategy and limits.
    SearchResult hint(int move_count, const Watch& watch);
    SearchResult solve(ScoreKind kind, const Watch& watch);

    /// Plays the best move of the last hint or solve.
    Move accept();

    /// Reviews the moves so far, without a book. There is no result if it is stopped.
    std::optional<GameReview> review(const std::stop_token& stop, const ValueListener& on_value);

    /// The mover's book, which must be on.
    [[nodiscard]] UserBook& book();
    [[nodiscard]] BookPage book_page();

    /// Adds the game to that book, if it is on.
    void learn();

    /// Thinks about the opponent's move until stopped, if the `ponder` setting and the game call for it.
    void ponder(const std::stop_token& stop);

private:
    struct Suggestion {
        Position position;
        Move move;
    };

    [[nodiscard]] Strategy& player(Colour colour);
    [[nodiscard]] Strategy& analyst(Colour colour);
    [[nodiscard]] SearchResult choose_at(const Position& position, const std::optional<Clock>& clock,
                                         const Watch& watch);
    SearchResult advise(Strategy& strategy, Request request, const Watch& watch);
    void reset_clocks();

    Settings settings_;
    std::filesystem::path settings_file_;
    Scope scope_;
    Players players_;
    UserBooks books_;
    std::optional<Random> opening_choice_;
    Game game_;
    int passes_after_end_ = 0;  ///< GoGui plays these, and takes them back one by one.
    std::optional<TimeControl> time_control_;
    ByColour<std::optional<Clock>> clocks_;
    std::optional<Suggestion> last_hint_;
    std::optional<Suggestion> last_choice_;
};

}  // namespace outflank
