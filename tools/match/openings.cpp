#include "tools/match/openings.hpp"

#include "engine/base/bytes.hpp"
#include "engine/base/error.hpp"
#include "engine/base/random.hpp"
#include "engine/base/values.hpp"
#include "engine/book/balanced.hpp"
#include "engine/records/game_file.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

/// Only the start and the moves, and only if there is something left to play for.
Game as_opening(const Game& game) {
    if (game.position().board.is_over()) throw Error("the game is over already");
    Game opening(game.start());
    for (const Ply& ply : game.plies()) opening.play({.move = ply.move});
    return opening;
}

std::vector<Game> load_openings(const std::string& path, const ReadOptions& options) {
    std::vector<Game> openings;
    GameReader games(path, options);
    while (const std::optional<Game> game = games.next())
        openings.push_back(at_place(games.place(), [&] { return as_opening(*game); }));
    return openings;
}

}  // namespace

Openings::Openings(const std::string& source, const ReadOptions& options) {
    constexpr std::string_view random_prefix = "random:";
    if (source.starts_with(random_prefix)) {
        random_plies_ = at_place("random openings",
                                 [&] { return parse_int(source.substr(random_prefix.size()), 0, 59); });
    } else {
        listed_ = source == "balanced" ? balanced_openings() : load_openings(source, options);
    }
}

Game Openings::for_round(std::uint64_t round, std::uint64_t seed) const {
    if (!listed_.empty()) return listed_[round % listed_.size()];
    Random random(derive_seed(seed, round));
    return random_opening(random_plies_, random);
}

std::string Openings::describe() const {
    std::string all;
    for (const Game& game : listed_) all += write_transcript(game);
    return fmt::format("random {}, listed {:08x}", random_plies_, checksum(all));
}

}  // namespace outflank
