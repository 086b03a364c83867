#pragma once

#include <functional>
#include <optional>
#include <string>

#include "protocol/settings/settings.hpp"
#include "protocol/transport/console.hpp"
#include "protocol/transport/dialect.hpp"

namespace outflank {

/// With more empty squares, the solver would keep the user waiting for minutes.
constexpr int most_drill_empties = 26;

struct DrillProblem {
    Position position;             ///< The mover has a move.
    std::string source;            ///< Where it comes from, such as `game 3, move 48`.
    std::optional<Move> played{};  ///< The mistake that was made here, if that is why it is asked.
};

/// Gives the next problem, until there are no more.
using DrillSource = std::function<std::optional<DrillProblem>()>;

/// Rates every move of an endgame exactly.
class DrillSolver {
public:
    explicit DrillSolver(const Settings& settings);

    /// Every move of the position with its exact score, best first.
    [[nodiscard]] std::vector<RatedMove> solve(const Position& position);

private:
    ByColour<Player> players_;
    Searcher searcher_;
};

/// Asks for the best move in one endgame after another, and keeps the score.
class Drill final : public Dialect {
public:
    /// The prompt has its own output, for a line editor.
    Drill(DrillSolver& solver, DrillSource source, Theme theme, Output output, Output prompt,
          Display display);

    [[nodiscard]] bool interrupts(std::string_view /*line*/) const override { return false; }
    Next execute(const TextLine& line, const std::stop_token& stop) override;
    void finish() override;

private:
    [[nodiscard]] std::string judge(std::optional<Move> answer);
    [[nodiscard]] std::string score() const;
    Next ask_next();
    Next ask_again();

    DrillSolver& solver_;
    DrillSource source_;
    Theme theme_;
    Output output_;
    Output prompt_;
    Display display_;
    std::optional<DrillProblem> problem_;
    int answered_ = 0;
    int right_ = 0;
    double discs_lost_ = 0;
};

}  // namespace outflank
