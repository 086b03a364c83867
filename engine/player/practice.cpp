#include "engine/player/practice.hpp"

#include <algorithm>
#include <tuple>

#include "engine/book/repertoire.hpp"

namespace outflank {
namespace {

/// The longest that one look-up waits for a lock, so that a stop is noticed soon.
constexpr Seconds short_patience{0.01};

bool is_excluded(Move move, Bitboard among) {
    return move != Move::pass && !contains(among, move);
}

/// A database that stays locked has no moves to offer.
std::vector<Continuation> moves_played(const DatabaseAccess& database, Board board, const GameFilter& filter,
                                       Seconds patience, const std::stop_token& stop) {
    for (const Stopwatch waited;;) {
        try {
            return database.continuations(board, filter, std::min(patience, short_patience)).moves;
        } catch (const DatabaseLocked&) {
            if (stop.stop_requested() || waited.elapsed() + short_patience > patience) return {};
        }
    }
}

std::optional<Move> imitated_move(const PracticeSettings& practice, const Position& position, Bitboard among,
                                  const DatabaseAccess& database, Random& random, Seconds patience,
                                  const std::stop_token& stop) {
    GameFilter filter;
    if (!practice.imitated->empty()) filter = {.player = practice.imitated, .colour = position.mover};
    std::vector<Continuation> played = moves_played(database, position.board, filter, patience, stop);
    std::erase_if(played, [&](const Continuation& each) { return is_excluded(each.move, among); });
    std::int64_t games = 0;
    for (const Continuation& each : played) games += each.tally.games;
    if (games == 0) return std::nullopt;
    auto drawn = static_cast<std::int64_t>(random.below(static_cast<std::uint64_t>(games)));
    return std::ranges::find_if(played,
                                [&](const Continuation& each) { return (drawn -= each.tally.games) < 0; })
        ->move;
}

}  // namespace

std::optional<Move> practice_move(const PracticeSettings& practice, const Position& position, Bitboard among,
                                  const DatabaseAccess& database, Random& random, Seconds patience,
                                  const std::stop_token& stop) {
    if (practice.repertoire) {
        std::vector<Move> moves = practice.repertoire->moves(position.board);
        std::erase_if(moves, [&](Move move) { return is_excluded(move, among); });
        if (!moves.empty()) return moves[random.below(moves.size())];
    }
    const bool is_opening = start_board.empty_count() - position.board.empty_count() < imitated_moves;
    if (!practice.imitated || !is_opening || position.board.moves() == 0) return std::nullopt;
    return imitated_move(practice, position, among, database, random, patience, stop);
}

std::vector<std::string> repertoire_notes(const ByColour<Player>& players) {
    std::vector<std::string> notes;
    for (const PracticeSettings* practice : {&players.black.practice, &players.white.practice}) {
        if (!practice->repertoire) continue;
        for (const std::string& note : practice->repertoire->notes())
            notes.push_back(fmt::format("{}: {}", practice->repertoire_file, note));
        if (players.black.practice.repertoire == players.white.practice.repertoire) break;
    }
    return notes;
}

void check_imitated(const Player& player, const DatabaseAccess& database) {
    const std::optional<std::string>& name = player.practice.imitated;
    // To imitate everyone, it is enough that this program can read a database.
    if (!name || (name->empty() && database.look_up != nullptr)) return;
    try {
        std::ignore = database.continuations(start_board, {.player = name}, short_patience);
    } catch (const DatabaseLocked&) {
        // The first move that reads the database will check the name.
    } catch (const Error& error) {
        throw Error("imitate: {}", error.what());
    }
}

}  // namespace outflank
