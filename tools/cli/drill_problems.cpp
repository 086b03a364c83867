#include "tools/cli/drill_problems.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "engine/book/opening_names.hpp"
#include "engine/database/players_side.hpp"
#include "engine/records/line_reader.hpp"
#include "engine/records/transcript.hpp"
#include "tools/cli/input_output.hpp"
#include "tools/terminal/drill_judge.hpp"

namespace outflank::cli {
namespace {

std::optional<Move> square_before(const Game& game, std::size_t ply) {
    if (ply == 0 || game.plies()[ply - 1].move == Move::pass) return std::nullopt;
    return game.plies()[ply - 1].move;
}

/// Gives `After f5 d6 c3 d3 c4 (Tiger)`. Of a long line, it gives the last moves.
std::string moves_leading_to(const Game& line, std::size_t ply) {
    constexpr std::size_t most_shown = 14;
    if (ply == 0) return "At the start of a line";
    std::string text = ply > most_shown ? "After ..." : "After";
    Game so_far(line.start());
    for (std::size_t i = 0; i < ply; ++i) {
        so_far.play({.move = line.plies()[i].move});
        if (i + most_shown >= ply) text += ' ' + to_string(line.plies()[i].move);
    }
    const std::optional<std::string_view> name = opening_name(so_far);
    return name ? fmt::format("{} ({})", text, *name) : text;
}

std::optional<DrillProblems> problems_now_in(const std::string& file) {
    // A pipe or a device would keep the drill waiting.
    if (std::error_code unreachable; !std::filesystem::is_regular_file(file, unreachable))
        return std::nullopt;
    try {
        return repertoire_problems(Repertoire(read_text(file)), file, std::nullopt);
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace

DrillProblem endgame_of(const Game& game, std::optional<int> empties, const std::string& source) {
    if (game.position().board.is_over() && !empties) empties = usual_drill_empties;
    Position position = game.position();
    for (std::size_t ply = game.plies().size();
         ply-- > 0 && position.board.empty_count() < empties.value_or(0);)
        position = game.position_before(ply);
    if (position.board.must_pass()) position = position.after(Move::pass);
    if (position.board.is_over())
        throw GameRefused("the game is over with {} empties", position.board.empty_count());
    if (position.board.empty_count() > most_drill_empties)
        throw GameRefused("it has {} empties, and a drill has at most {}", position.board.empty_count(),
                          most_drill_empties);
    return {.position = position, .source = source};
}

void add_choices(DrillProblems& problems, const Game& game, int empties, const GameFilter& filter,
                 const std::string& source) {
    const ByColour<bool> is_players{is_players_side(game, Colour::black, filter),
                                    is_players_side(game, Colour::white, filter)};
    for (std::size_t ply = 0; ply < game.plies().size(); ++ply) {
        const Position& position = game.position_before(ply);
        if (position.board.empty_count() > empties || count(position.board.moves()) < 2 ||
            game.move_number(ply) <= game.info.dealt_moves || !is_players[position.mover])
            continue;
        problems.push_back({.position = position,
                            .source = fmt::format("{}, move {}", source, game.move_number(ply)),
                            .played = game.plies()[ply].move,
                            .previous = square_before(game, ply)});
    }
}

DrillProblems repertoire_problems(const Repertoire& repertoire, const std::string& file,
                                  std::optional<Colour> colour) {
    DrillProblems problems;
    std::set<Board> seen;
    for (const Game& line : repertoire.lines()) {
        for (std::size_t ply = 0; ply < line.plies().size(); ++ply) {
            const Position& position = line.position_before(ply);
            const Board board = position.board;
            if (colour.value_or(position.mover) != position.mover || !seen.insert(canonical(board)).second)
                continue;
            // A move that transposes into another line is right too.
            Bitboard answers = 0;
            for (const Square move : Squares(board.moves())) {
                if (repertoire.contains(board.after(move))) answers |= bit(move);
            }
            if (answers == board.moves()) continue;
            problems.push_back({.position = position,
                                .source = moves_leading_to(line, ply),
                                .previous = square_before(line, ply),
                                .answers = answers,
                                .repertoire = file});
        }
    }
    return problems;
}

DrillProblems scheduled_problems(const DrillSchedule& schedule) {
    DrillProblems problems;
    std::map<std::string, DrillProblems> by_repertoire;
    for (const auto& [key, card] : schedule.cards())
        (key.answers == 0 ? problems : by_repertoire[card.problem.repertoire]).push_back(card.problem);
    for (const auto& [file, stored] : by_repertoire) {
        for (const DrillProblem& problem : problems_now_in(file).value_or(stored)) {
            const DrillCard* const card = schedule.find(problem.key());
            if (card != nullptr && card->problem.repertoire == file) problems.push_back(problem);
        }
    }
    return problems;
}

}  // namespace outflank::cli
