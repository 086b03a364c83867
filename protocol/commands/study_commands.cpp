#include <array>

#include "protocol/coach/sentences.hpp"
#include "protocol/coach/why.hpp"
#include "protocol/commands/commands.hpp"
#include "protocol/report/report.hpp"
#include "protocol/report/review_report.hpp"
#include "protocol/report/study_report.hpp"

namespace outflank::commands {
namespace {

std::string show_games(const Call& call) {
    if (lower_case(call.words.front()) != "show") refuse_syntax("db");
    GameFilter filter;
    bool wants_values = false;
    for (auto word = call.words.begin() + 1; word != call.words.end(); ++word) {
        const std::string flag = lower_case(*word);
        if (flag == "--values") {
            wants_values = true;
            continue;
        }
        if (++word == call.words.end()) refuse_syntax("db");
        if (flag == "--player") {
            filter.player = *word;
        } else if (flag == "--as") {
            filter.colour = parse_colour(*word);
        } else if (flag == "--years") {
            filter.years = at_place(flag, [&] { return parse_years(*word); });
        } else {
            refuse_syntax("db");
        }
    }
    if (filter.colour && !filter.player) throw Error("--as needs --player");
    const Continuations found =
        call.workspace.settings().process.database.continuations(call.session.position().board, filter);
    if (!wants_values || found.moves.empty())
        return continuations_as_text(call.session.position(), found, {});
    const std::vector<RatedMove> values = call.workspace.hint(all_moves, call.callbacks).moves;
    return fmt::format("{}\n{}", continuations_as_text(call.session.position(), found, values),
                       describe_values(call.workspace.describe_adviser(), values));
}

std::string show_repertoire(const Call& call) {
    const Game& game = call.session.game();
    const ByColour<Player>& players = call.workspace.settings().players;
    const Colour mover = game.position().mover;
    const auto& own = players[mover].practice.repertoire;
    const auto& repertoire = own ? own : players[other(mover)].practice.repertoire;
    if (!repertoire) throw Error("there is no repertoire; 'set repertoire FILE' gives one");
    if (const std::optional<Departure> departure = last_departure(*repertoire, game))
        return describe_departure(game, *departure);
    const std::vector<Repertoire::Line> lines = repertoire->lines_from(game.position().board);
    return lines.empty() ? "No line goes on from here."
                         : fmt::format("The line is {}.", describe_lines(lines));
}

std::string analyze_game(const Call& call) {
    if (call.session.game().played().empty()) throw Error("no move has been played");
    const std::optional<GameReview> review = call.workspace.review(call.callbacks);
    if (!review) throw Error("the analysis was stopped");
    return review_as_text(1, call.session.game(), *review);
}

std::string explain_move(const Call& call) {
    const std::string move = join(call.words, "");
    return coach::describe(coach::why(call.workspace, move, call.callbacks.stop),
                           coach::reader_of(call.workspace));
}

constexpr auto study_table = std::to_array<Command>({
    {"analyze", "", 0, 0, "Rates every move of the game so far.", analyze_game},
    {"why", "[MOVE]", 0, 1,
     "Says what is good or bad about the last move, a legal move, or an earlier move by its square or "
     "number.",
     explain_move},
    {"db", "show [--values] [--player NAME] [--as COLOUR] [--years FROM-TO]", 1, 8,
     "Lists the moves that were played here in the games of your database.", show_games},
    {"repertoire", "", 0, 0, "Shows how the repertoire continues, or where the game left it.",
     show_repertoire},
});

}  // namespace

std::span<const Command> study_commands() {
    return study_table;
}

}  // namespace outflank::commands
