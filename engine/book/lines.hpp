#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/book/draft.hpp"
#include "engine/game/game.hpp"

namespace outflank {

/// Which of a book's lines are wanted.
struct LineChoice {
    /// The most discs that a line's moves may lose against the book's best moves, both sides together.
    double most_loss = 0;
    int fewest_empties = 0;                 ///< A line ends when only so many squares are empty.
    std::optional<Colour> keeps_to_best{};  ///< This side has just one move in each position: its best.
};

/// The lines of a book that lose little. A line ends with a spare move, or where the book has no move. Of
/// moves that are mirror images of each other, one stands for all.
class BookLines {
public:
    BookLines(Book book, LineChoice choice) : book_(std::move(book)), choice_(choice) {}

    /// Calls `use` with `game` continued by each line, better moves first. Returns false if there is none.
    bool for_each(const Game& game, const std::function<void(const Game&)>& use);

    /// How many lines `for_each` would give. A number too large for the type is given as its maximum.
    [[nodiscard]] std::uint64_t count(const Position& position);

private:
    struct Branch {
        Square move;
        Score loss;
        bool leaves_book;
    };

    /// The book's moves that lose at most `allowed`. `position` must not be one with a forced pass.
    [[nodiscard]] std::vector<Branch> branches(const Position& position, Score allowed);
    [[nodiscard]] const std::vector<Branch>& all_branches(Board board);

    bool continue_line(const Game& game, Score allowed, const std::function<void(const Game&)>& use);
    [[nodiscard]] std::uint64_t count_from(const Position& position, Score allowed);

    Book book_;
    LineChoice choice_;

    // Many lines pass through one position, so what is worked out for it is kept.
    BoardMap<std::vector<Branch>> branches_;
    std::map<std::tuple<Board, Colour, Score>, std::uint64_t> counts_;
};

}  // namespace outflank
