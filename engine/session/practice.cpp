#include "engine/session/practice.hpp"

#include <algorithm>
#include <tuple>

#include "engine/base/text.hpp"
#include "engine/book/repertoire.hpp"

namespace outflank {
namespace {

/// The longest that one look-up waits for a lock, so that a stop is noticed soon.
constexpr Seconds short_patience{0.01};

/// A database that stays locked has no moves to offer.
std::vector<Continuation> moves_played(const PlayerSettings& player, const FilePolicy& files, Board board,
                                       const GameFilter& filter, Seconds patience,
                                       const std::stop_token& stop) {
    for (const Stopwatch waited;;) {
        try {
            return continuations_for(player, files, board, filter, std::min(patience, short_patience)).moves;
        } catch (const DatabaseLocked&) {
            if (stop.stop_requested() || waited.elapsed() + short_patience > patience) return {};
        }
    }
}

std::optional<Move> imitated_move(const PlayerSettings& player, const Position& position,
                                  const FilePolicy& files, Random& random, Seconds patience,
                                  const std::stop_token& stop) {
    GameFilter filter;
    if (!player.practice.imitated->empty())
        filter = {.player = player.practice.imitated, .colour = position.mover};
    const std::vector<Continuation> played =
        moves_played(player, files, position.board, filter, patience, stop);
    std::int64_t games = 0;
    for (const Continuation& each : played) games += each.tally.games;
    if (games == 0) return std::nullopt;
    auto drawn = static_cast<std::int64_t>(random.below(static_cast<std::uint64_t>(games)));
    return std::ranges::find_if(played,
                                [&](const Continuation& each) { return (drawn -= each.tally.games) < 0; })
        ->move;
}

}  // namespace

Continuations continuations_for(const PlayerSettings& player, const FilePolicy& files, Board board,
                                const GameFilter& filter, Seconds patience) {
    if (files.look_up_games == nullptr) throw Error("only the outflank program has a game database");
    return files.look_up_games(database_file(player.practice), board, filter, patience);
}

std::optional<Move> practice_move(const PlayerSettings& player, const Position& position,
                                  const FilePolicy& files, Random& random, Seconds patience,
                                  const std::stop_token& stop) {
    const PracticeSettings& practice = player.practice;
    if (practice.repertoire) {
        const std::vector<Move> moves = practice.repertoire->moves(position.board);
        if (!moves.empty()) return moves[random.below(moves.size())];
    }
    const bool is_opening = start_board.empty_count() - position.board.empty_count() < imitated_moves;
    if (!practice.imitated || !is_opening || position.board.moves() == 0) return std::nullopt;
    return imitated_move(player, position, files, random, patience, stop);
}

std::vector<std::string> repertoire_notes(const Settings& settings) {
    std::vector<std::string> notes;
    for (const PracticeSettings* practice : {&settings.black.practice, &settings.white.practice}) {
        if (!practice->repertoire) continue;
        for (const std::string& note : practice->repertoire->notes())
            notes.push_back(fmt::format("{}: {}", practice->repertoire_file, note));
        if (settings.black.practice.repertoire == settings.white.practice.repertoire) break;
    }
    return notes;
}

void check_imitated(const Settings& settings, const FilePolicy& files) {
    for (const PracticeSettings* practice : {&settings.black.practice, &settings.white.practice}) {
        if (!practice->imitated) continue;
        if (files.look_up_games == nullptr)
            throw Error("imitate: only the outflank program has a game database");
        if (practice->imitated->empty()) continue;
        try {
            std::ignore = files.look_up_games(database_file(*practice), start_board,
                                              {.player = practice->imitated}, short_patience);
        } catch (const DatabaseLocked&) {
            // The first move that reads the database will check the name.
        } catch (const Error& error) {
            throw Error("imitate: {}", error.what());
        }
    }
}

}  // namespace outflank
