#pragma once

#include <optional>
#include <stop_token>

#include "engine/game/game.hpp"
#include "engine/query/searcher.hpp"

namespace outflank {

/// A game and its clocks. It asks queries of a searcher of its own, which keeps its tables from move to move.
/// A method that throws has changed nothing. A session serves one thread at a time.
class Session {
public:
    /// The best move of a query, and the limits of that query.
    struct Choice {
        Position position;
        Limits limits;
        Move move;
    };

    explicit Session(Resources resources = {}) : searcher_(std::move(resources)) {}

    [[nodiscard]] const Game& game() const { return game_; }
    [[nodiscard]] const Position& position() const { return game_.position(); }
    [[nodiscard]] Searcher& searcher() { return searcher_; }

    /// Starts afresh, with full clocks and empty tables.
    void new_game(Game game);

    /// Replaces the game by a record that may well be the same game, so the tables are kept.
    void resume_game(Game game);

    /// Notes that the host has a game that could not be read. `knows_game` is false until the next game.
    void lose_game() { knows_game_ = false; }
    [[nodiscard]] bool knows_game() const { return knows_game_; }

    /// Without a colour, the move is for whoever can make it.
    void play(std::optional<Colour> colour, const Ply& ply);

    /// Takes back the last move or pass that was played. With a colour, it repeats that until the colour has
    /// a move to choose, or the game is at its start.
    void undo(std::optional<Colour> until_turn_of = std::nullopt);

    /// The reverse of `undo`.
    void redo(std::optional<Colour> until_turn_of = std::nullopt);

    /// Plays the next move of the record. The game must not be at its end.
    Move step() { return game_.step(); }

    /// True if it is `colour`'s turn, and it need not pass.
    [[nodiscard]] bool has_move(Colour colour) const;

    [[nodiscard]] const std::optional<TimeControl>& time_control() const { return time_control_; }
    void set_time_control(std::optional<TimeControl> control);
    void set_time_left(Colour colour, Seconds remaining, int moves_due);

    /// The query for `colour`'s move on its own clock. The other side's forced pass may be left out.
    [[nodiscard]] Query turn_query(Colour colour, const Player& player) const;

    /// Answers a query and plays nothing. The best move is remembered for `accept` or `ponder`.
    SearchResult ask(const Query& query, const SearchCallbacks& callbacks = {});

    /// Asks `turn_query`, plays the move and charges the clock.
    Move generate(Colour colour, const Player& player, const SearchCallbacks& callbacks = {});

    /// Plays the best move of the last hint.
    Move accept();

    /// The last move that was asked for.
    [[nodiscard]] const std::optional<Choice>& last_choice() const { return last_choice_; }

    /// Searches the position after the last choice until stopped, if the player that made it ponders.
    void ponder(const ByColour<Player>& players, const std::stop_token& stop);

private:
    Searcher searcher_;
    Game game_;
    bool knows_game_ = true;
    int passes_after_end_ = 0;  ///< The game does not keep these, but `undo` takes them back one by one.
    std::optional<TimeControl> time_control_;
    ByColour<std::optional<Clock>> clocks_;
    std::optional<Choice> last_hint_;
    std::optional<Choice> last_choice_;
};

}  // namespace outflank
