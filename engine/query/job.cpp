#include "engine/query/job.hpp"

#include "engine/player/roles.hpp"
#include "engine/query/review.hpp"

namespace outflank {
namespace {

/// The seed of a move depends on the position, or a seeded bot would draw the same numbers at every turn.
std::uint64_t seed_of_job(const AnalysisJob& job) {
    const std::uint64_t seed = seed_or_entropy(job.seed);
    if (job.operation != Operation::move) return derive_seed(seed, job.line);
    const Board board = job.game.position().board;
    return derive_seed(derive_seed(seed, board.player), board.opponent);
}

}  // namespace

Answer run_job(Searcher& searcher, const AnalysisJob& job, const SearchCallbacks& callbacks) {
    const Stopwatch stopwatch;
    const Position& position = job.game.position();
    Answer found{.game = job.game};
    if (job.operation == Operation::legal) {
        found.legal = legal_moves(position.board);
        return found;
    }
    const ByColour<Player>& players = *job.players;
    searcher.set_resources(job.resources);
    searcher.new_game(seed_of_job(job));
    searcher.keep_only({&players.black, &players.white});
    const Player& player = players[position.mover];
    if (job.operation == Operation::analyze) {
        found.review = review_with(searcher, job.game, players, callbacks, WhenStopped::hurry).value();
    } else if (job.operation == Operation::move) {
        found.result = searcher.answer(move_query(position, player), callbacks);
    } else {
        found.result = searcher.answer({.position = position, .player = player, .move_count = job.move_count},
                                       callbacks);
        found.searcher = describe_searcher(player);
    }
    found.time = stopwatch.elapsed();
    found.was_stopped = callbacks.stop.stop_requested();
    return found;
}

}  // namespace outflank
