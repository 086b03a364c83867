#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/book/draft.hpp"
#include "engine/book/frontier.hpp"
#include "engine/game/game.hpp"
#include "engine/search/batch_search.hpp"

/// The ways in which a book gains positions and depth.
namespace outflank {

/// The depth to which a book must be searched if games under `limits` are to use it. It is never less than
/// 16, nor so great that learning one game would take more than some minutes.
[[nodiscard]] int book_depth_for(const Limits& limits);

/// How many searched positions the own layer has. If `root` is not the usual start, only those count that
/// the book's moves reach from it.
[[nodiscard]] std::size_t searched_under(const BookDraft& draft, Board root);

/// Extends the lines that games are likeliest to follow, until `searched_under` their start is `positions`.
/// It works in rounds whose size depends on the book alone, so neither the number of threads nor a restart
/// between rounds changes the outcome. `after_round` gets the count so far.
void expand_book(BookDraft& draft, BatchSearch& searches, int depth, std::size_t positions,
                 const std::function<void(std::size_t)>& after_round, const GameStart& start = {});

/// Searches again the positions of the own layer that are shallower than `depth`. That takes one search per
/// position, where expansion takes two. Neither the number of threads nor a restart changes the outcome.
void deepen_book(BookDraft& draft, BatchSearch& searches, int depth,
                 const std::function<void(double done)>& after_round);

/// A game can be learned in two passes, so that a first result is saved quickly. `sketch` counts the game and
/// searches only its new positions. `deepening` searches its shallow positions without counting it again.
enum class Lesson : std::uint8_t { whole, sketch, deepening };

/// Adds the first 36 moves of a game, deepens what the book knew of them, and returns the changes that it
/// made to `draft`.
std::vector<BookEntry> learn_game(BookDraft& draft, BatchSearch& searches, int depth, const Game& game,
                                  Lesson lesson = Lesson::whole,
                                  const std::function<void(double done)>& on_progress = {});

/// A grade runs from 1, good for Black, to 5, good for White.
[[nodiscard]] BookEntry graded_entry(const Position& position, int grade);
[[nodiscard]] BookEntry removed_entry(const Position& position);

}  // namespace outflank
