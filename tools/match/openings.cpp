#include "tools/match/openings.hpp"

#include <set>
#include <utility>

#include "engine/base/bytes.hpp"
#include "engine/base/error.hpp"
#include "engine/base/random.hpp"
#include "engine/base/values.hpp"
#include "engine/book/balanced.hpp"
#include "engine/records/game_file.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

/// Copies a game's start and its first `moves` moves. It is an Error if the game is over by then.
Game as_opening(const Game& game, std::optional<int> moves) {
    Game opening(game.start());
    for (const Ply& ply : game.plies()) {
        if (moves && opening.move_number() > *moves) break;
        opening.play({.move = ply.move});
    }
    if (opening.position().board.is_over())
        throw Error("the game is over already; give --opening-moves N to play on from its first N moves");
    return opening;
}

}  // namespace

Openings::Openings(const std::string& source, const ReadOptions& options, OpeningUse use) : use_(use) {
    if (source == "none") {
        if (use.moves || use.is_shuffled) throw Error("--openings none can be neither cut nor shuffled");
        return;
    }
    constexpr std::string_view random_prefix = "random:";
    if (source.starts_with(random_prefix)) {
        if (use.moves || use.is_shuffled) throw Error("random openings can be neither cut nor shuffled");
        random_plies_ = at_place("random openings",
                                 [&] { return parse_int(source.substr(random_prefix.size()), 0, 59); });
        return;
    }
    // Games that are cut short often reach the same position. Only the first of them is kept, so that a
    // repeat does not count as a new sample.
    std::set<std::pair<Board, Colour>> seen;
    std::size_t offered = 0;
    const auto add = [&](const Game& game) {
        Game opening = as_opening(game, use.moves);
        const auto& [board, mover] = opening.position();
        if (!use.moves || seen.emplace(board, mover).second) listed_.push_back(std::move(opening));
        ++offered;
    };
    if (source == "balanced") {
        for (const Game& game : balanced_openings()) add(game);
    } else {
        GameReader games(source, options);
        while (const std::optional<Game> game = games.next()) at_place(games.place(), [&] { add(*game); });
    }
    if (listed_.size() < offered && options.on_note) {
        options.on_note(fmt::format("{}: its {} games give {} different openings of {} moves", source,
                                    offered, listed_.size(), *use.moves));
    }
}

void Openings::arrange(std::uint64_t seed) {
    if (use_.is_shuffled) Random(seed).shuffle(listed_);
}

Game Openings::for_round(std::uint64_t round, std::uint64_t seed) const {
    if (!listed_.empty()) return listed_[round % listed_.size()];
    Random random(derive_seed(seed, round));
    return random_opening(random_plies_, random);
}

std::string Openings::describe() const {
    std::string all;
    for (const Game& game : listed_) all += write_transcript(game);
    return fmt::format("random {}, listed {:08x}{}", random_plies_, checksum(all),
                       use_.is_shuffled ? ", shuffled" : "");
}

}  // namespace outflank
