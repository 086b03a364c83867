#include "engine/session/practice.hpp"

#include "engine/base/text.hpp"
#include "engine/book/repertoire.hpp"

namespace outflank {
namespace {

std::optional<Move> imitated_move(const PlayerSettings& player, const Position& position,
                                  const FilePolicy& files, Random& random) {
    GameFilter filter;
    if (!player.practice.imitated->empty())
        filter = {.player = player.practice.imitated, .colour = position.mover};
    const std::vector<Continuation> played = continuations_for(player, files, position.board, filter).moves;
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
                                const GameFilter& filter) {
    if (files.look_up_games == nullptr) throw Error("only the outflank program has a game database");
    return files.look_up_games(database_file(player.practice), board, filter);
}

std::optional<Move> practice_move(const PlayerSettings& player, const Position& position,
                                  const FilePolicy& files, Random& random) {
    const PracticeSettings& practice = player.practice;
    if (practice.repertoire) {
        const std::vector<Move> moves = practice.repertoire->moves(position.board);
        if (!moves.empty()) return moves[random.below(moves.size())];
    }
    const bool is_opening = start_board.empty_count() - position.board.empty_count() < imitated_moves;
    if (!practice.imitated || !is_opening || position.board.moves() == 0) return std::nullopt;
    return imitated_move(player, position, files, random);
}

void check_imitated(const Settings& settings, const FilePolicy& files) {
    for (const PracticeSettings* practice : {&settings.black.practice, &settings.white.practice}) {
        if (!practice->imitated) continue;
        if (files.look_up_games == nullptr)
            throw Error("imitate: only the outflank program has a game database");
        if (practice->imitated->empty() || files.has_player == nullptr) continue;
        const std::filesystem::path database = database_file(*practice);
        if (!at_place("imitate", [&] { return files.has_player(database, *practice->imitated); }))
            throw Error("imitate: {} has no player {}", database.string(), excerpt(*practice->imitated));
    }
}

}  // namespace outflank
