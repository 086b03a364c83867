#include "tools/terminal/drill_judge.hpp"

#include <algorithm>
#include <cmath>

#include "engine/player/roles.hpp"
#include "protocol/report/report.hpp"

namespace outflank {
namespace {

/// A search of this depth rules out most moves as mistakes, at a small part of the cost.
constexpr int screening_depth = 8;

const RatedMove& rating_of(const std::vector<RatedMove>& moves, Move move) {
    return *std::ranges::find(moves, move, &RatedMove::move);
}

double loss_among(const std::vector<RatedMove>& moves, Move move) {
    return moves.front().score - rating_of(moves, move).score;
}

/// The loss of a move that counts as right. It is 0 unless the score of either move is an estimate.
double forgiven_loss(const std::vector<RatedMove>& moves, Move move) {
    const bool is_exact =
        moves.front().kind == ScoreKind::exact && rating_of(moves, move).kind == ScoreKind::exact;
    return is_exact ? 0 : margin_of_doubt(moves.front().score);
}

/// It never gives a negative zero.
double to_tenths(double discs) {
    return std::round(10 * discs) / 10 + 0.0;
}

/// Gives `+4` for an exact score, and `about +3.7` for an estimate.
std::string score_in_words(const RatedMove& rated) {
    if (rated.kind == ScoreKind::exact) return fmt::format("{:+}", rated.score + 0.0);
    return fmt::format("about {:+.1f}", to_tenths(rated.score));
}

/// As much of the move's line as fits in one row of a terminal.
std::string best_line_row(const RatedMove& rated) {
    constexpr std::size_t widest_row = 79;
    constexpr std::string_view more = " ...";
    std::string row = fmt::format("{} scores {}: {}", to_string(rated.move), score_in_words(rated),
                                  join(variation_of(rated), " "));
    if (row.size() > widest_row) row.replace(row.rfind(' ', widest_row - more.size()), row.size(), more);
    return row + '\n';
}

/// It does not show how the lines go on, because that will be asked next.
DrillVerdict judge_by_repertoire(Bitboard answers, std::optional<Move> answer) {
    std::vector<std::string> others;
    for (const Square move : Squares(answers)) {
        if (move != answer) others.push_back(to_string(move));
    }
    if (answer && contains(answers, *answer)) {
        return {.is_right = true,
                .text = others.empty()
                            ? "Right.\n"
                            : fmt::format("Right. The repertoire also has {}.\n", join(others, " and "))};
    }
    return {.text = fmt::format("{} The repertoire has {}.\n", answer ? "Wrong." : "Skipped.",
                                join(others, " and "))};
}

}  // namespace

double margin_of_doubt(double best_score) {
    return std::max(least_mistake, std::abs(best_score) / 5);
}

DrillJudge::DrillJudge(const Settings& settings, int solved_empties)
    : player_(settings.players.black), solved_empties_(solved_empties), searcher_(settings.process) {}

bool DrillJudge::is_instructive(const DrillProblem& problem) {
    if (problem.played && !is_solved(problem)) {
        Player quick = as_reviewer(player_);
        quick.limits = {.depth = std::min(screening_depth, quick.limits.depth.value_or(screening_depth))};
        if (loss_among(search(problem.position, quick), *problem.played) < least_mistake / 2) return false;
    }
    const std::vector<RatedMove>& moves = rate(problem);
    const Move doubted = problem.played.value_or(moves.back().move);
    // With twice the margin, the game's move is clearly worse than any that counts as right.
    return loss_among(moves, doubted) > 2 * forgiven_loss(moves, doubted);
}

DrillVerdict DrillJudge::judge(const DrillProblem& problem, std::optional<Move> answer) {
    if (problem.answers != 0) return judge_by_repertoire(problem.answers, answer);
    const std::vector<RatedMove>& moves = rate(problem);
    const double loss = answer ? loss_among(moves, *answer) : 0;
    DrillVerdict verdict{.is_right = answer && loss <= forgiven_loss(moves, *answer), .text = "Skipped."};
    if (verdict.is_right) {
        verdict.text = loss == 0 ? "Right."
                                 : fmt::format("Right: {} is close, at {}.", to_string(*answer),
                                               score_in_words(rating_of(moves, *answer)));
    } else if (answer) {
        verdict.discs_lost = loss;
        verdict.text = fmt::format("Wrong: {} scores {}, which loses {}.", to_string(*answer),
                                   score_in_words(rating_of(moves, *answer)), to_tenths(loss));
    }
    if (problem.played && problem.played == answer) {
        verdict.text += " The game had it too.";
    } else if (problem.played) {
        verdict.text += fmt::format(" The game had {}, for {}.", to_string(*problem.played),
                                    score_in_words(rating_of(moves, *problem.played)));
    }
    verdict.text += '\n' + best_line_row(answer && loss == 0 ? rating_of(moves, *answer) : moves.front());
    return verdict;
}

bool DrillJudge::is_solved(const DrillProblem& problem) const {
    return problem.position.board.empty_count() <= (problem.played ? solved_empties_ : most_drill_empties);
}

std::vector<RatedMove> DrillJudge::search(const Position& position, const Player& player) {
    // With empty tables, a position gets the same scores in every sitting.
    searcher_.new_game();
    return searcher_.answer({.position = position, .player = player, .move_count = all_moves}).moves;
}

const std::vector<RatedMove>& DrillJudge::rate(const DrillProblem& problem) {
    if (rated_position_ != problem.position) {
        rated_moves_ = search(problem.position, is_solved(problem) ? as_solver(player_, ScoreKind::exact)
                                                                   : as_reviewer(player_));
        rated_position_ = problem.position;
    }
    return rated_moves_;
}

}  // namespace outflank
