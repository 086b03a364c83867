#include "engine/query/job.hpp"

#include "engine/player/roles.hpp"
#include "engine/query/review.hpp"
#include "engine/search/schedule.hpp"

namespace outflank {
namespace {

/// The seed of a move depends on the position, or a seeded bot would draw the same numbers at every turn.
std::uint64_t seed_of_job(const AnalysisJob& job) {
    const std::uint64_t seed = seed_or_entropy(job.seed);
    if (job.operation != Operation::move) return derive_seed(seed, job.line);
    const Board board = job.game.position().board;
    return derive_seed(derive_seed(seed, board.player), board.opponent);
}

/// The book's moves, even if the player does not use its book.
std::vector<RatedMove> book_moves_of(const Player& player, const Position& position) {
    const Book book{.base = BookFile::embedded(), .own = player.book.contents};
    return BookPage(book, position.board, draw_value(player, position.mover)).moves_and_spare();
}

/// A server's errors must not show its folders, so these leave out the database's path.
Continuations games_of(const AnalysisJob& job) {
    // A stop cannot end the wait for a lock, so the wait is short.
    constexpr Seconds patience{1};
    const DatabaseAccess& database = job.resources.database;
    try {
        return database.continuations(job.game.position().board, job.filter, patience);
    } catch (const DatabaseLocked&) {
        throw DatabaseLocked("games: another program has locked the database");
    } catch (const Error& error) {
        const std::string_view message = error.what();
        const std::string place = database.path().string() + ": ";
        if (message.starts_with(place)) throw Error("games: {}", message.substr(place.size()));
        if (job.filter.player) throw RefusedJob("player: {}", message);
        throw;
    }
}

/// Frees the tables of other players, so that a searcher holds about `hash` in all. But making a table again
/// takes longer than a shallow search, which touches little memory. So a shallow job leaves the two usual
/// tables alone.
void free_other_tables(Searcher& searcher, const AnalysisJob& job) {
    static const Player master;
    static const Player pointy{.strategy = {.name = "pointy"}};
    constexpr std::size_t little_memory = std::size_t{1} << 20;
    const ByColour<Player>& players = *job.players;
    const Position& position = job.game.position();
    const SearchRequest widest{
        .board = position.board, .limits = players[position.mover].limits, .move_count = all_moves};
    if (job.operation != Operation::analyze && table_room(widest) <= little_memory) {
        searcher.keep_only({&players.black, &players.white, &master, &pointy});
    } else {
        searcher.keep_only({&players.black, &players.white});
    }
}

Answer search_for_job(Searcher& searcher, const AnalysisJob& job, const SearchCallbacks& callbacks) {
    const Stopwatch stopwatch;
    const Position& position = job.game.position();
    const ByColour<Player>& players = *job.players;
    searcher.set_resources(job.resources);
    searcher.new_game(seed_of_job(job));
    free_other_tables(searcher, job);
    const Player& player = players[position.mover];
    Answer found{.game = job.game};
    if (job.operation == Operation::analyze) {
        found.review =
            review_with(searcher, job.game, players, callbacks, WhenStopped::hurry, job.turns).value();
    } else if (job.operation == Operation::move) {
        Query query =
            move_query(position, player, job.clock ? std::optional(Clock(*job.clock)) : std::nullopt);
        query.among = job.among;
        query.game = &job.game;
        found.result = searcher.answer(query, callbacks);
    } else {
        found.result = searcher.answer(
            {.position = position, .player = player, .move_count = job.move_count, .among = job.among},
            callbacks);
        found.searcher = describe_searcher(player);
    }
    found.time = stopwatch.elapsed();
    found.was_stopped = callbacks.stop.stop_requested();
    return found;
}

}  // namespace

Answer run_job(Searcher& searcher, const AnalysisJob& job, const SearchCallbacks& callbacks) {
    const Position& position = job.game.position();
    switch (job.operation) {
        case Operation::legal: return {.game = job.game, .legal = legal_moves(position.board)};
        case Operation::play: return {.game = job.game, .result = {.moves = {{.move = job.move}}}};
        case Operation::opening: return {.game = job.game};
        case Operation::book:
            return {.game = job.game,
                    .result = {.moves = book_moves_of((*job.players)[position.mover], position)}};
        case Operation::games: return {.game = job.game, .games = games_of(job)};
        default: return search_for_job(searcher, job, callbacks);
    }
}

}  // namespace outflank
