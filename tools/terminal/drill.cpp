#include "tools/terminal/drill.hpp"

#include <algorithm>

#include "engine/player/roles.hpp"
#include "engine/records/board_text.hpp"
#include "protocol/report/report.hpp"
#include "tools/terminal/board_view.hpp"

namespace outflank {

DrillSolver::DrillSolver(const Settings& settings)
    : players_{as_solver(settings.players.black, ScoreKind::exact),
               as_solver(settings.players.white, ScoreKind::exact)},
      searcher_(settings.process) {}

std::vector<RatedMove> DrillSolver::solve(const Position& position) {
    searcher_.new_game();
    return searcher_
        .answer({.position = position, .player = players_[position.mover], .move_count = all_moves})
        .moves;
}

Drill::Drill(DrillSolver& solver, DrillSource source, Theme theme, Output output, Output prompt,
             Display display)
    : solver_(solver),
      source_(std::move(source)),
      theme_(theme),
      output_(std::move(output)),
      prompt_(std::move(prompt)),
      display_(display) {}

Dialect::Next Drill::execute(const TextLine& line, const std::stop_token& /*stop*/) {
    if (!problem_) return ask_next();
    const std::string word = lower_case(trim(line.text));
    // Input that is not typed has not been echoed.
    if (!display_.moves_cursor) output_(printable(word) + '\n');
    if (word == "quit" || word == "q" || word == "exit") {
        output_(score());
        return Next::quit;
    }
    const std::optional<Move> move = to_move(word);
    const bool is_legal = move && *move != Move::pass && contains(problem_->position.board.moves(), *move);
    if (!is_legal && word != "skip") {
        output_(fmt::format("Type one of {}, or skip or quit.\n",
                            list_moves(legal_moves(problem_->position.board))));
        return ask_again();
    }
    output_(judge(move));
    output_(score());
    return ask_next();
}

void Drill::finish() {
    output_('\n' + score());
}

std::string Drill::judge(std::optional<Move> answer) {
    const std::vector<RatedMove> moves = solver_.solve(problem_->position);
    const auto rated = [&](Move move) { return *std::ranges::find(moves, move, &RatedMove::move); };
    RatedMove best = moves.front();
    std::string verdict = "Skipped.";
    ++answered_;
    if (answer) {
        const RatedMove given = rated(*answer);
        discs_lost_ += best.score - given.score;
        verdict = fmt::format("Wrong: {} scores {:+}, which loses {}.", to_string(given.move),
                              given.score + 0.0, best.score - given.score);
        if (given.score == best.score) {
            ++right_;
            best = given;
            verdict = "Right.";
        }
    }
    if (const std::optional<Move> played = problem_->played)
        verdict += fmt::format(" The game had {}, for {:+}.", to_string(*played), rated(*played).score + 0.0);
    return fmt::format("{}\n{} scores {:+}: {}\n", verdict, to_string(best.move), best.score + 0.0,
                       join(variation_of(best), " "));
}

std::string Drill::score() const {
    return fmt::format("Score: {} of {} right, {} discs lost.\n", right_, answered_, discs_lost_);
}

Dialect::Next Drill::ask_next() {
    problem_ = source_();
    if (!problem_) {
        output_(answered_ == 0 ? "There is no position to drill.\n" : "That was the last one.\n");
        return Next::quit;
    }
    const Position& position = problem_->position;
    output_(
        fmt::format("\nProblem {}, from {}: {} empties\n{}\n{}", answered_ + 1, problem_->source,
                    position.board.empty_count(), format_board(position),
                    paint_board({.position = position, .marked = position.board.moves()}, theme_, display_)));
    return ask_again();
}

Dialect::Next Drill::ask_again() {
    prompt_(problem_->position.mover == Colour::black ? "Black (X) to move> " : "White (O) to move> ");
    return Next::carry_on;
}

}  // namespace outflank
