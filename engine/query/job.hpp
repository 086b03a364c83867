#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/query/searcher.hpp"

namespace outflank {

enum class Operation : std::uint8_t { hint, move, solve, analyze, legal, play, opening, book, games };

/// True if the answer takes only microseconds, so that the job need not wait for a worker.
[[nodiscard]] constexpr bool is_instant(Operation operation) {
    return operation == Operation::legal || operation == Operation::play || operation == Operation::opening ||
           operation == Operation::book;
}

/// A job has turned out to be the caller's mistake. For example, it names a player whom the database lacks.
class RefusedJob : public Error {
public:
    using Error::Error;
};

/// A query or a review that owns all its inputs, so that it can wait in a queue. It starts from empty tables
/// and its own seed, so its answer is the same on any searcher and in any order.
struct AnalysisJob {
    Operation operation;
    Game game;                                        ///< The question is about the position at its cursor.
    std::shared_ptr<const ByColour<Player>> players;  ///< For `solve`, they come from `as_solver`.
    Resources resources{};
    int move_count = 1;                   ///< How many moves `hint` and `solve` rate.
    std::optional<std::uint64_t> seed{};  ///< Without one, each run draws a fresh seed.
    std::uint64_t line = 1;  ///< Each line of a stream of hints gets its own random numbers from `seed`.
    Bitboard among = all_squares;  ///< The moves that `hint`, `solve` and `move` consider.
    Move move = Move::none;        ///< For `play`: a legal move.
    std::vector<int> turns{};      ///< The numbers of the moves that `analyze` reviews. Empty stands for all.
    std::optional<TimeControl> clock{};  ///< For `move`: the mover's time for the rest of the game.
    GameFilter filter{};                 ///< For `games`.
};

struct Answer {
    Game game;

    /// From `hint`, `solve`, `book`, `move` and `play`. In a finished game, `move` gives a pass.
    SearchResult result{};
    std::vector<Move> legal{};  ///< From `legal`.
    GameReview review{};        ///< From `analyze`.
    Seconds time{0};
    bool was_stopped = false;  ///< If true, the answer is the best that was found so far.
    std::string searcher{};    ///< From `hint` and `solve`: what searched, and with what limits.
    Continuations games{};     ///< From `games`.
};

[[nodiscard]] Answer run_job(Searcher& searcher, const AnalysisJob& job,
                             const SearchCallbacks& callbacks = {});

}  // namespace outflank
