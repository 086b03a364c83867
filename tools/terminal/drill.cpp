#include "tools/terminal/drill.hpp"

#include <utility>

#include "engine/base/utf8.hpp"
#include "engine/records/board_text.hpp"
#include "protocol/report/report.hpp"
#include "tools/terminal/board_view.hpp"

namespace outflank {
namespace {

/// Two rows. The source of a repertoire's problem is the moves that lead to it.
std::string problem_heading(const DrillSitting::Turn& turn) {
    const DrillProblem& problem = turn.problem;
    const std::string name = fmt::format("Problem {}{}", turn.number, turn.is_repeat ? " again" : "");
    if (problem.answers != 0) {
        return fmt::format("{}, from the repertoire {}\n{}\n", name,
                           one_line(std::filesystem::path(problem.repertoire).filename().string()),
                           one_line(problem.source));
    }
    return fmt::format("{}, from {}: {} empties\n{}\n", name, one_line(problem.source),
                       problem.position.board.empty_count(), format_board(problem.position));
}

}  // namespace

Drill::Drill(DrillSitting& sitting, DrillJudge& judge, std::function<void()> save, DrillScreen screen)
    : sitting_(sitting), judge_(judge), save_(std::move(save)), screen_(std::move(screen)) {}

Dialect::Next Drill::execute(const TextLine& line, const std::stop_token& /*stop*/) {
    if (!turn_) {
        screen_.output(without_controls(sitting_.overview()));
        return ask_next();
    }
    const std::string word = lower_case(trim(line.text));
    // Input that is not typed has not been echoed.
    if (!screen_.is_interactive) screen_.output(printable(word) + '\n');
    if (word == "quit" || word == "q" || word == "exit") {
        screen_.output(score() + sitting_.outlook());
        return Next::quit;
    }
    if (word == "drop") {
        record(Recall::dropped);
        screen_.output("Dropped.\n");
        return ask_next();
    }
    if (is_paused_) return ask_next();
    if (word == "skip") return take_answer(std::nullopt);
    const Board board = turn_->problem.position.board;
    const std::optional<Move> move = to_move(word);
    if (move && *move != Move::pass && contains(board.moves(), *move)) return take_answer(move);
    screen_.output(fmt::format("Type one of {}.\n", list_moves(legal_moves(board))));
    screen_.output("You can also type skip (show the answer), drop (never ask this again) or quit.\n");
    return ask_again();
}

void Drill::finish() {
    screen_.output('\n' + score() + sitting_.outlook());
}

Dialect::Next Drill::take_answer(std::optional<Move> answer) {
    const DrillVerdict verdict = judge_.judge(turn_->problem, answer);
    const Recall failure = answer ? Recall::wrong : Recall::skipped;
    record(verdict.is_right ? Recall::right : failure);
    if (!turn_->is_repeat) {
        ++answered_;
        if (verdict.is_right) ++right_;
        if (turn_->problem.answers == 0) discs_lost_ = discs_lost_.value_or(0) + verdict.discs_lost;
    }
    // On a screen, a running score would push the verdict off the top.
    screen_.output(screen_.is_interactive ? verdict.text : verdict.text + score());
    is_paused_ = screen_.is_interactive && !verdict.is_right;
    return is_paused_ ? ask_again() : ask_next();
}

void Drill::record(Recall recall) {
    sitting_.record(*turn_, recall);
    save_();
}

std::string Drill::score() const {
    return fmt::format("Score: {} of {} right{}.\n", right_, answered_,
                       discs_lost_ ? fmt::format(", {:.0f} discs lost", *discs_lost_) : "");
}

Dialect::Next Drill::ask_next() {
    is_paused_ = false;
    const bool is_first = !turn_;
    turn_ = sitting_.next();
    if (!turn_) {
        const std::string outlook = sitting_.outlook();
        if (!is_first) {
            screen_.output((screen_.is_interactive ? score() : "") + "That was the last one.\n" + outlook);
        } else if (outlook.empty()) {
            screen_.output("There is no position to drill.\n");
        } else {
            screen_.output(outlook + "To practise them sooner, use --all.\n");
        }
        return Next::quit;
    }
    const DrillProblem& problem = turn_->problem;
    const BoardView view{.position = problem.position,
                         .marked = problem.position.board.moves(),
                         .highlighted = problem.previous ? bit(*problem.previous) : 0};
    if (is_first && screen_.is_interactive) screen_.output("Type a move, or skip, drop or quit.\n");
    screen_.output('\n' + problem_heading(*turn_) + paint_board(view, screen_.theme, screen_.display));
    return ask_again();
}

Dialect::Next Drill::ask_again() const {
    const bool is_black = turn_->problem.position.mover == Colour::black;
    const std::string_view question = is_black ? "Black (X) to move> " : "White (O) to move> ";
    screen_.prompt(is_paused_ ? "Press Enter to go on> " : question);
    return Next::carry_on;
}

}  // namespace outflank
