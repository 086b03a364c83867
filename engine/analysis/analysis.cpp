#include "engine/analysis/analysis.hpp"

#include <algorithm>
#include <cmath>

#include "engine/board/symmetry.hpp"

namespace outflank {
namespace {

std::optional<PlyReview> review_ply(const Game& game, std::size_t ply, const Reviewer& rate) {
    const Position& position = game.position_before(ply);
    const Move move = game.plies()[ply].move;
    const std::optional<RatedMove> best = rate(position, all_squares);
    std::optional<RatedMove> played = !best || best->move == move ? best : rate(position, bit(move));
    if (!best || !played) return std::nullopt;
    if (canonical(position.board.after(move)) == canonical(position.board.after(best->move)))
        played->score = best->score;
    // A selective search of the played move alone may score it above the best move. It then counts as best.
    // So does an equal move, except between two wipe-outs: there the search has chosen the quickest win.
    const bool is_as_good = std::abs(best->score) < best_result.value ? played->score >= best->score
                                                                      : played->score > best->score;
    return PlyReview{.ply = ply,
                     .number = game.move_number(ply),
                     .position = position,
                     .played = *played,
                     .best = is_as_good ? *played : *best,
                     .is_dealt = game.move_number(ply) <= game.info.dealt_moves};
}

bool is_one_of_turns(const Game& game, std::size_t ply, std::span<const int> turns) {
    return game.plies()[ply].move != Move::pass &&
           std::ranges::find(turns, game.move_number(ply)) != turns.end();
}

}  // namespace

std::size_t PlyReview::phase() const {
    constexpr int moves_a_phase = 20;
    const int empties = position.board.empty_count();
    return static_cast<std::size_t>(empties <= 2 * moves_a_phase) +
           static_cast<std::size_t>(empties <= moves_a_phase);
}

PhaseLosses GameReview::losses(Colour colour) const {
    PhaseLosses lost{};
    for (const PlyReview& review : plies)
        lost[review.phase()] += review.position.mover == colour ? review.loss() : 0;
    return lost;
}

double GameReview::total_loss(Colour colour) const {
    double total = 0;
    for (const PlyReview& review : plies) total += review.position.mover == colour ? review.loss() : 0;
    return total;
}

std::optional<PlyReview> GameReview::turning_point() const {
    // A value within a disc of zero is an even game.
    if (std::abs(last_value) < 1) return std::nullopt;
    const Colour loser = last_value > 0 ? Colour::white : Colour::black;
    const auto turns = [&](const PlyReview& review) {
        return review.position.mover == loser && review.best.score > -1 && review.played.score <= -1 &&
               review.loss() >= least_mistake;
    };
    if (const auto last = std::find_if(plies.rbegin(), plies.rend(), turns); last != plies.rend())
        return *last;
    return std::nullopt;
}

std::optional<GameReview> review_game(const Game& game, const Reviewer& rate, const ValueListener& on_value,
                                      std::span<const int> turns) {
    const Position& last = game.position();
    GameReview review{.plies = {}, .last_value = static_cast<double>(last.result().value)};
    if (!last.board.is_over()) {
        const std::optional<RatedMove> best = rate(last, all_squares);
        if (!best) return std::nullopt;
        review.last_value = last.for_black(best->score);
        review.last_kind = best->kind;
    }
    if (on_value) on_value(game.played().size(), {review.last_value, review.last_kind});
    for (std::size_t ply = game.played().size(); ply-- > 0;) {
        if (!turns.empty() && !is_one_of_turns(game, ply, turns)) continue;
        const std::optional<PlyReview> reviewed = review_ply(game, ply, rate);
        if (!reviewed) return std::nullopt;
        if (on_value) on_value(ply, {reviewed->value_for_black(), reviewed->best.kind});
        review.plies.push_back(*reviewed);
    }
    std::ranges::reverse(review.plies);
    return review;
}

Game annotated(Game game, const GameReview& review) {
    for (const PlyReview& ply : review.plies) {
        game.set_score(ply.ply, ply.played.score);
        const auto is_best = [&](const Game& line) { return line.plies().front().move == ply.best.move; };
        if (ply.loss() <= 0 || std::ranges::any_of(game.commentary(ply.ply).variations, is_best)) continue;
        Game line(ply.position);
        line.play({.move = ply.best.move, .score = ply.best.score});
        for (const Move move : ply.best.pv) line.play({.move = move});
        game.add_variation(ply.ply, std::move(line));
    }
    // PGN's own tag for this, Annotator, may already name a person.
    std::erase_if(game.info.tags, [](const Detail& tag) { return tag.name == "Searcher"; });
    game.info.tags.push_back({"Searcher", review.searcher});
    return game;
}

}  // namespace outflank
