#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/workspace/workspace.hpp"

namespace outflank {

/// Sentences about a move, a line each.
struct Advice {
    Move move;
    std::string text;
};

/// The teaching side of the terminal game: hints, reasons, warnings and reviews. It plays no move.
class Tutor {
public:
    explicit Tutor(Workspace& workspace) : workspace_(workspace) {}

    /// The game must not be over.
    [[nodiscard]] Advice hint(const std::stop_token& stop);

    /// The move of the last hint, if that was for the present position.
    [[nodiscard]] std::optional<Move> hinted_move() const;

    /// Drops the hint, unless it is for the present position.
    void forget_old_hint();

    /// As `coach::why`, except that empty text names the hinted move, if there is one.
    [[nodiscard]] Advice why(std::string_view text, const std::stop_token& stop);

    /// What the coach says about a move, if it is a blunder.
    [[nodiscard]] std::optional<Advice> warning(const Position& position, Move move,
                                                const std::stop_token& stop);

    /// Reviews the game so far, and returns the page that shows it.
    [[nodiscard]] std::string review(const std::stop_token& stop);

    /// The game up to the move with this number. The numbers that the last review listed still stand for
    /// that game's moves, so that each can be retried in turn.
    [[nodiscard]] Game game_before(std::string_view number) const;

    /// Another game has begun.
    void forget_review() { listed_moves_.clear(); }

private:
    struct Hint {
        Position position;
        RatedMove rated;
        std::string searcher;
    };

    [[nodiscard]] bool scores_in_discs() const;

    Workspace& workspace_;
    std::optional<Hint> hint_;
    std::optional<Hint> recommended_;  ///< The move that the last warning called better.
    Game reviewed_;
    std::vector<int> listed_moves_;
};

/// The game's first plies, without the moves and the result that followed.
[[nodiscard]] Game first_plies(const Game& game, std::size_t plies);

}  // namespace outflank
