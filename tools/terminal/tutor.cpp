#include "tools/terminal/tutor.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/values.hpp"
#include "engine/player/roles.hpp"
#include "engine/strategy/registry.hpp"
#include "protocol/coach/sentences.hpp"
#include "protocol/coach/why.hpp"
#include "protocol/report/report.hpp"
#include "protocol/transport/console.hpp"
#include "tools/terminal/review_page.hpp"

namespace outflank {

Advice Tutor::hint(const std::stop_token& stop) {
    const Position position = workspace_.session().position();
    const std::optional<Colour> reader = coach::reader_of(workspace_);
    // After a move is taken back, the hint is the move that the coach has just named.
    if (recommended_ && recommended_->position == position) {
        hint_ = std::exchange(recommended_, std::nullopt);
    } else {
        hint_ = {position, workspace_.hint(1, {.stop = stop}).moves.front(), workspace_.describe_adviser()};
    }
    const RatedMove& best = hint_->rated;
    const std::string value = scores_in_discs()
                                  ? coach::describe_outlook(best, position.mover, reader)
                                  : fmt::format("{} in the strategy's own points", format_score(best.score));
    std::vector<std::string> lines = coach::describe_reasons(coach::explain(position, best, best), reader);
    lines.insert(lines.begin(),
                 fmt::format("Hint: {} ({}, {}).", to_string(best.move), value, to_string(best.kind)));
    lines.emplace_back("\nType 'hint' again to play it.");
    lines.push_back(fmt::format("The hint is from depth {}, by {}.", best.depth, hint_->searcher));
    return {best.move, join(lines, "\n")};
}

std::optional<Move> Tutor::hinted_move() const {
    if (!hint_ || hint_->position != workspace_.session().position()) return std::nullopt;
    return hint_->rated.move;
}

void Tutor::forget_old_hint() {
    if (!hinted_move()) hint_.reset();
}

Advice Tutor::why(std::string_view text, const std::stop_token& stop) {
    const std::optional<Move> hinted = hinted_move();
    const bool is_hinted = hinted && (text.empty() || to_move(text) == hinted);
    const std::string subject = is_hinted ? to_string(*hinted) : std::string(text);
    // A second search might contradict the hint, so the hint's own line is explained.
    const coach::Explanation explanation = is_hinted && scores_in_discs()
                                               ? coach::explain(hint_->position, hint_->rated, hint_->rated)
                                               : coach::why(workspace_, subject, stop);
    return {explanation.played.move, coach::describe(explanation, coach::reader_of(workspace_))};
}

std::optional<Advice> Tutor::warning(const Position& position, Move move, const std::stop_token& stop) {
    const bool was_hinted = hint_ && hint_->position == position && hint_->rated.move == move;
    if (was_hinted || count(position.board.moves()) < 2) return std::nullopt;
    const std::optional<coach::Explanation> explanation = coach::judge(workspace_, position, move, stop);
    if (!explanation || !coach::is_blunder(*explanation)) return std::nullopt;
    recommended_ = {position, explanation->best,
                    describe_searcher(as_reviewer(workspace_.adviser(position.mover)))};
    return Advice{move, "Coach: " + coach::describe(*explanation, position.mover)};
}

std::string Tutor::review(const std::stop_token& stop) {
    const Game& game = workspace_.session().game();
    if (game.played().empty()) throw Error("no move has been played");
    ProgressLine progress;
    const auto show_progress = [&](std::size_t plies_left, ValueForBlack) {
        const std::size_t plies = game.played().size();
        if (progress.is_due())
            progress.show(fmt::format("Analysing: {}%", 100 * (plies - plies_left) / plies));
    };
    const std::optional<GameReview> found = workspace_.review({.stop = stop, .on_value = show_progress});
    if (!found) throw Error("the analysis was stopped");
    reviewed_ = game;
    listed_moves_.clear();
    for (const PlyReview& ply : listed_mistakes(*found, coach::reader_of(workspace_)))
        listed_moves_.push_back(ply.number);
    return review_page(*found, coach::reader_of(workspace_));
}

Game Tutor::game_before(std::string_view number) const {
    const bool is_listed = std::ranges::count(listed_moves_, to_integer(number).value_or(0)) > 0;
    const Game& game = is_listed ? reviewed_ : workspace_.session().game();
    return first_plies(game, coach::ply_numbered(game, number));
}

bool Tutor::scores_in_discs() const {
    return is_learned(workspace_.adviser(workspace_.session().position().mover).strategy);
}

Game first_plies(const Game& game, std::size_t plies) {
    Game start(game.start());
    for (const Ply& ply : game.plies().first(plies)) start.play(ply);
    start.info.dealt_moves = std::min(game.info.dealt_moves, start.move_number() - 1);
    return start;
}

}  // namespace outflank
