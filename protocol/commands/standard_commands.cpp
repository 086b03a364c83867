#include <array>
#include <cmath>
#include <cstdlib>

#include "engine/base/error.hpp"
#include "engine/base/values.hpp"
#include "engine/platform/cpu_time.hpp"
#include "engine/records/board_text.hpp"
#include "protocol/commands/commands.hpp"
#include "protocol/report/report.hpp"
#include "protocol/workspace/saving.hpp"

namespace outflank::commands {
namespace {

constexpr double longest_clock = 1e9;
constexpr int most_period_moves = 1'000'000;

/// Each command that takes a colour has it first. The default is the side to move.
Colour colour_of(const Call& call) {
    if (call.words.empty()) return call.session.position().mover;
    return at_place("syntax error", [&] { return parse_colour(call.words[0]); });
}

std::string list_commands(const Call& /*call*/) {
    std::vector<std::string> names;
    for (const Command& command : all_commands()) names.emplace_back(command.name);
    return join(names, "\n");
}

std::string clear_board(const Call& call) {
    call.session.new_game(Game());
    return "";
}

std::string board_size(const Call& call) {
    if (to_integer(call.words[0]) != 8)
        throw Error("unacceptable size: the board is 8x8, not {}", excerpt(call.words[0]));
    return clear_board(call);
}

std::string komi(const Call& call) {
    if (!to_real(call.words[0])) throw Error("syntax error: {} is not a number", excerpt(call.words[0]));
    return "";
}

std::string set_game(const Call& call) {
    const std::string game = lower_case(call.words[0]);
    if (game != "othello" && game != "reversi")
        throw Error("unsupported game {}: only Othello", excerpt(call.words[0]));
    return "";
}

std::string play(const Call& call) {
    if (call.words.size() == 1 && to_colour(call.words[0])) refuse_syntax("play");
    const std::optional<Colour> colour =
        call.words.size() == 2 ? std::optional(colour_of(call)) : std::nullopt;
    const std::optional<Move> move = to_move(call.words.back());
    if (!move)
        throw Error("syntax error: {} is not a square from a1 to h8, or pass", excerpt(call.words.back()));
    at_place("illegal move", [&] { call.session.play(colour, {.move = *move}); });
    return "";
}

std::string generate_move(const Call& call) {
    const Colour colour = colour_of(call);
    return vertex(call.session.generate(colour, call.workspace.player(colour), call.callbacks));
}

std::string propose_move(const Call& call) {
    const Colour colour = colour_of(call);
    const Query query = call.session.turn_query(colour, call.workspace.player(colour));
    return vertex(call.session.ask(query, call.callbacks).moves.front().move);
}

std::string undo(const Call& call) {
    at_place("cannot undo", [&] { call.session.undo(); });
    return "";
}

std::string load_sgf(const Call& call) {
    const int next_move = call.words.size() < 2 ? INT32_MAX : at_place("syntax error", [&] {
        return parse_int(call.words[1], 1, INT32_MAX);
    });
    call.session.new_game(
        at_place("cannot load file", [&] { return load_game(call.workspace, call.words[0], 1); }));
    while (std::ssize(call.session.game().played()) >= next_move) call.session.undo();
    return "";
}

std::string time_settings(const Call& call) {
    const TimeControl control{.main = Seconds(parse_real(call.words[0], 0, longest_clock)),
                              .overtime = Seconds(parse_real(call.words[1], 0, longest_clock)),
                              .overtime_moves = parse_int(call.words[2], 0, most_period_moves)};
    // GTP spells "no limit" as an overtime period for no moves. Some clients send three zeros.
    const bool unlimited =
        control.overtime > Seconds{0} ? control.overtime_moves == 0 : control.main == Seconds{0};
    call.session.set_time_control(unlimited ? std::nullopt : std::optional(control));
    return "";
}

std::string time_left(const Call& call) {
    const Colour colour = colour_of(call);
    const Seconds remaining(parse_real(call.words[1], -longest_clock, longest_clock));
    call.session.set_time_left(colour, remaining, parse_int(call.words[2], 0, most_period_moves));
    return "";
}

std::string final_score(const Call& call) {
    const Position& position = call.session.position();
    if (!position.board.is_over()) throw Error("cannot score: the game is not over");
    const int margin = position.result().value;
    return margin == 0 ? "0" : fmt::format("{}+{}", margin > 0 ? 'B' : 'W', std::abs(margin));
}

/// GoGui draws row 1 at the bottom, and reads every `X`, `O` and `.` as a point.
std::string gogui_board(const Call& call) {
    std::string rows;
    for (int row = 7; row >= 0; --row) {
        for (int column = 0; column < 8; ++column) {
            rows += DiscSymbols{.empty = '.'}.at(call.session.position(), square_at(column, row));
        }
        rows += '\n';
    }
    return rows;
}

std::string gogui_result(const Call& call) {
    const Position& position = call.session.position();
    if (!position.board.is_over()) return "The game is not over";
    const int margin = position.result().value;
    return margin == 0 ? "Draw"
                       : fmt::format("{} wins by {}", margin > 0 ? "Black" : "White", std::abs(margin));
}

/// GoGui's menu of analyses. A line is TYPE/LABEL/COMMAND.
std::string gogui_analyses(const Call& /*call*/) {
    return "gfx/Move Values/gogui-move_values\n"
           "string/Best Line/hint\n"
           "string/Solve/solve\n"
           "string/Book Moves/book show\n"
           "string/Opening Name/opening";
}

/// GoGui's drawing commands: a score on each legal move, a colour under the best move, and its line as text.
std::string gogui_move_values(const Call& call) {
    const std::vector<RatedMove> moves = call.workspace.hint(all_moves, call.callbacks).moves;
    if (moves.empty()) return fmt::format("TEXT {}", gogui_result(call));
    std::string drawing;
    const RatedMove& best = moves.front();
    if (best.move != Move::pass) {
        drawing = fmt::format("COLOR #80e080 {}\nLABEL", vertex(best.move));
        // A second decimal would not fit on a point.
        for (const RatedMove& rated : moves)
            drawing += fmt::format(" {} {:+g}", vertex(rated.move), std::round(10 * rated.score) / 10 + 0.0);
        drawing += '\n';
    }
    return fmt::format("{}TEXT {} ({})", drawing, format_moves({.moves = {best}}),
                       call.workspace.describe_adviser());
}

std::string just(std::string_view reply) {
    return std::string(reply);
}

constexpr auto standard_table = std::to_array<Command>({
    {"protocol_version", "", 0, 0, "The version of GTP.", [](const Call&) { return just("2"); }},
    {"name", "", 0, 0, "The engine's name.", [](const Call&) { return just("Outflank"); }},
    {"version", "", 0, 0, "The engine's version.", [](const Call&) { return just(program_version()); }},
    {"known_command", "NAME", 1, 1, "Whether there is such a command.",
     [](const Call& call) { return just(find_command(call.words[0]) != nullptr ? "true" : "false"); }},
    {"list_commands", "", 0, 0, "Every command, a line each.", list_commands},
    {"quit", "", 0, 0, "Ends the program.", [](const Call&) { return just(""); }},
    {"boardsize", "8", 1, 1, "Starts a new game. No other size is accepted.", board_size},
    {"clear_board", "", 0, 0, "Starts a new game.", clear_board},
    {"komi", "NUMBER", 1, 1, "Accepted and ignored.", komi},
    {"play", "[COLOUR] MOVE", 1, 2, "Plays a square or pass. A forced pass may be left out.", play},
    {"genmove", "[COLOUR]", 0, 1, "Chooses a move, plays it and prints it.", generate_move},
    {"undo", "", 0, 0, "Takes back a move.", undo},
    {"reg_genmove", "[COLOUR]", 0, 1, "Prints the move that genmove would choose, and does not play it.",
     propose_move},
    {"loadsgf", "FILE [N]", 1, 2, "Loads a game at its end, or before its move N. A pass counts as a move.",
     load_sgf},
    {"cputime", "", 0, 0, "The processor time used so far, in seconds.",
     [](const Call&) { return fmt::format("{:.2f}", process_cpu_time().count()); }},
    {"time_settings", "MAIN PERIOD MOVES", 3, 3,
     "Sets both clocks: main time, then a period for so many moves.", time_settings},
    {"time_left", "COLOUR SECONDS MOVES", 3, 3, "Corrects a clock. MOVES is 0 in main time.", time_left},
    {"final_score", "", 0, 0, "The result of a finished game, such as B+12.", final_score},
    {"showboard", "", 0, 0, "Draws the board, with a dot on each legal move.",
     [](const Call& call) { return '\n' + draw_board(call.session.position()); }},
    {"list_games", "", 0, 0, "For Quarry: Othello.", [](const Call&) { return just("Othello"); }},
    {"set_game", "Othello", 1, 1, "For Quarry.", set_game},
    {"gogui-rules_game_id", "", 0, 0, "For GoGui: Othello.", [](const Call&) { return just("Othello"); }},
    {"gogui-rules_board_size", "", 0, 0, "For GoGui: 8.", [](const Call&) { return just("8"); }},
    {"gogui-rules_board", "", 0, 0, "For GoGui: the board, row 8 first.", gogui_board},
    {"gogui-rules_side_to_move", "", 0, 0, "For GoGui: black or white.",
     [](const Call& call) { return just(to_string(call.session.position().mover)); }},
    {"gogui-rules_legal_moves", "", 0, 0, "For GoGui: the legal moves.",
     [](const Call& call) { return list_moves(legal_moves(call.session.position().board), vertex); }},
    {"gogui-rules_final_result", "", 0, 0, "For GoGui: the result in words.", gogui_result},
    {"gogui-analyze_commands", "", 0, 0, "For GoGui: its menu of analyses.", gogui_analyses},
    {"gogui-move_values", "", 0, 0, "For GoGui: each legal move's value, drawn on the board.",
     gogui_move_values},
});

}  // namespace

std::span<const Command> standard_commands() {
    return standard_table;
}

}  // namespace outflank::commands
