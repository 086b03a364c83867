#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/database/drill_schedule.hpp"
#include "protocol/settings/settings.hpp"

namespace outflank {

/// With more empty squares, the solver would keep the user waiting for minutes.
constexpr int most_drill_empties = 26;

/// A search for mistakes solves many positions, so it begins to solve later in the game.
constexpr int usual_solved_empties = 20;

/// How many discs a move may lose by an estimate, and still count as right. Estimates are less sure in a
/// lopsided game, so the margin grows with the score of the best move.
[[nodiscard]] double margin_of_doubt(double best_score);

struct DrillVerdict {
    bool is_right = false;
    double discs_lost = 0;
    std::string text{};  ///< Whole lines.
};

/// Says which problems are worth asking, and whether an answer is right.
class DrillJudge {
public:
    /// A mistake with more than `solved_empties` empty squares is judged by estimates.
    DrillJudge(const Settings& settings, int solved_empties);

    /// Whether the game's move was a mistake or, for a problem without one, whether any move is wrong.
    [[nodiscard]] bool is_instructive(const DrillProblem& problem);

    /// `answer` is a legal move, or none if the problem was skipped.
    [[nodiscard]] DrillVerdict judge(const DrillProblem& problem, std::optional<Move> answer);

private:
    [[nodiscard]] bool is_solved(const DrillProblem& problem) const;

    /// Every move with its score, best first.
    [[nodiscard]] std::vector<RatedMove> search(const Position& position, const Player& player);

    /// The same, by the solver or at the depth of a review. The last position's scores are kept.
    [[nodiscard]] const std::vector<RatedMove>& rate(const DrillProblem& problem);

    Player player_;
    int solved_empties_;
    Searcher searcher_;
    std::optional<Position> rated_position_;
    std::vector<RatedMove> rated_moves_;
};

}  // namespace outflank
