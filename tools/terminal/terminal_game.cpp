#include "tools/terminal/terminal_game.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/book/opening_names.hpp"
#include "engine/player/levels.hpp"
#include "protocol/commands/commands.hpp"
#include "protocol/report/report.hpp"
#include "protocol/report/study_report.hpp"
#include "tools/terminal/board_view.hpp"

namespace outflank {
namespace {

constexpr std::string_view terminal_help = R"(f5                     play there; dots mark the legal moves
Enter                  the machine's move, or a loaded transcript's next
hint                   show a move; hint again to play it, or play your own
undo [N], redo         take back your last move, or N of them; play one again
analyze                rate every move of the game
db show, repertoire    what people played here; how your lines go on
new [POSITION]         start again: from the start, a position, or 'balanced'
resume                 go back to your last game, which is always kept
level 1..12            how well the machine plays
set [COLOUR] NAME VALUE, get [NAME]   such as: set human white, set black strategy random
save FILE, load FILE, save settings
help all               every command and setting
quit)";

void wait_for(Seconds time, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
}

std::string side_name(Colour colour) {
    return colour == Colour::black ? "Black" : "White";
}

std::string describe_side(const Settings& settings, const Position& position, Colour colour) {
    std::string player = settings.players[colour].strategy.name;
    if (const auto level = level_of(settings.players[colour])) player = fmt::format("level {}", *level);
    if (settings.terminal.human == colour) player = "you";
    return fmt::format("{} {} ({}) {}", colour == Colour::black ? 'X' : 'O', side_name(colour), player,
                       count(position.discs(colour)));
}

std::string describe_result(const Position& position) {
    const int black = count(position.discs(Colour::black));
    const int white = count(position.discs(Colour::white));
    if (black == white) return fmt::format("A draw, {}-{}.", black, white);
    return fmt::format("{} wins {}-{}.", side_name(black > white ? Colour::black : Colour::white),
                       std::max(black, white), std::min(black, white));
}

}  // namespace

TerminalGame::TerminalGame(Workspace& workspace, Output output, Output prompt, Display display,
                           std::filesystem::path last_game_file)
    : workspace_(workspace),
      output_(std::move(output)),
      prompt_(std::move(prompt)),
      display_(display),
      last_game_(std::move(last_game_file)) {}

bool TerminalGame::interrupts(std::string_view line) const {
    return lower_case(trim(line)) == "stop";
}

bool TerminalGame::may_write_file(std::string_view line) const {
    return commands::may_write_file(lower_case(take_word(line)));
}

Dialect::Next TerminalGame::execute(const TextLine& line, const std::stop_token& stop) {
    if (human_watch_) human_time_ += std::exchange(human_watch_, std::nullopt)->elapsed();
    std::string_view rest = without_bom(line.text);
    const std::string name = lower_case(take_word(rest));
    if (name == "quit" || name == "q" || name == "exit") {
        finish();
        return Next::quit;
    }
    // Input that is not typed has not been echoed.
    if (!display_.moves_cursor && line.number > 0) output_(printable(trim(line.text)) + '\n');
    stop_ = stop;
    messages_.clear();
    const Position before = position();
    try {
        line.check_length();
        run(name, split_words(rest));
    } catch (const std::exception& error) {
        say(error.what());
    }
    keep_game();
    if (position() != before) shown_hint_.reset();
    if (position().board.is_over()) say(describe_result(position()));
    if (is_humans_turn() && human_time_ >= settings().human_clock)
        say("Your time is up, but you may play on.");
    draw(shown_hint_ && *shown_hint_ != Move::pass ? bit(*shown_hint_) : 0);
    if (is_humans_turn()) human_watch_.emplace();
    output_(messages_);
    prompt_(prompt());
    return Next::carry_on;
}

void TerminalGame::run(const std::string& name, std::vector<std::string> words) {
    if (name.empty()) return press_enter();
    if (name == "hint" && words.empty()) return hint();
    if (name == "undo") return undo(words);
    if (name == "redo" && words.empty())
        return at_place("cannot redo", [&] { session_.redo(settings().human); });
    if (name == "help" && words.empty()) return say(std::string(terminal_help));
    if (name == "help" && words.front() == "all") return say(commands::describe_all(workspace_.use()));
    if (name == "play" && words.size() == 1) return play_typed(words.front());
    if (name == "begin") {
        say("Type a move such as f5, 'level 1' for an easy game, or 'help'.");
        say(last_game_.offer());
        return begin_game();
    }
    if (name == "resume" && words.empty()) {
        last_game_.resume(workspace_);
        human_time_ = {};
        return answer();
    }
    if (commands::find_command(name) == nullptr) return play_typed(name + join(words, ""));

    say(commands::run_command(
        name, {.workspace = workspace_, .words = std::move(words), .callbacks = {.stop = stop_}}));
    if (name == "new" || name == "clear_board" || name == "boardsize" || name == "loadsgf" ||
        name == "setboard" || name == "load")
        begin_game();
    if (name == "accept") answer();
}

void TerminalGame::begin_game() {
    human_time_ = {};
    last_game_.end();
    if (session_.game().at_end()) answer();
    last_game_.begin(session_.game());
}

void TerminalGame::keep_game() {
    try {
        last_game_.keep(session_.game(), workspace_.settings());
    } catch (const Error& error) {
        say(error.what());
    }
}

void TerminalGame::finish() {
    if (!last_game_.is_from_this_run()) return;
    output_(fmt::format("The game is kept in {}. Next time, type 'resume'.", last_game_.file().string()));
}

void TerminalGame::play_typed(std::string_view text) {
    try {
        const std::optional<Move> move = to_move(text);
        if (!move)
            throw Error("{} is neither a move nor a command ('help' lists them){}", excerpt(text),
                        commands::suggest_command(text));
        if (position().board.is_over()) throw Error("the game is over; 'new' starts another");
        session_.play(position().mover, {.move = *move});
    } catch (const Error& error) {
        if (position().board.is_over()) throw;
        const std::string_view cause = error.what();
        throw Error("{}{}\nThe legal moves are {}.", cause, cause.ends_with('?') ? "" : ".",
                    list_moves(legal_moves(session_.position().board)));
    }
    remark_on_repertoire(position().mover);
    answer();
}

void TerminalGame::press_enter() {
    if (!session_.game().at_end()) {
        const Colour mover = position().mover;
        return say(fmt::format("{} played {}.", side_name(mover), to_string(session_.step())));
    }
    if (!settings().human && !position().board.is_over()) play_machine_move();
    answer();
}

void TerminalGame::hint() {
    if (shown_hint_) {
        say(fmt::format("{} played {}, as hinted.", side_name(position().mover), to_string(*shown_hint_)));
        session_.play(std::nullopt, {.move = *std::exchange(shown_hint_, std::nullopt)});
        remark_on_repertoire(position().mover);
        return answer();
    }
    if (position().board.is_over()) return;
    const RatedMove best = workspace_.hint(1, {.stop = stop_}).moves.front();
    shown_hint_ = best.move;
    say(fmt::format("Hint: {} ({}, {}). Type 'hint' again to play it, or play your own move.",
                    to_string(best.move), format_score(best.score), to_string(best.kind)));
    say(fmt::format("It is from depth {}, by {}.", best.depth, workspace_.describe_adviser()));
}

void TerminalGame::undo(const std::vector<std::string>& words) {
    const int moves =
        words.empty() ? 1
                      : at_place("undo", [&] { return parse_int(join(words, " "), 1, 2 * square_count); });
    session_.undo(settings().human);
    for (int i = 1; i < moves && !session_.game().played().empty(); ++i) session_.undo(settings().human);
}

/// Says if the last move has left the repertoire of `owner`, or has ended one of its lines.
void TerminalGame::remark_on_repertoire(Colour owner) {
    const auto& repertoire = workspace_.settings().players[owner].practice.repertoire;
    if (!repertoire) return;
    const Game& game = session_.game();
    const std::optional<Departure> departure = last_departure(*repertoire, game);
    if (departure && departure->ply + 1 == game.played().size()) say(describe_departure(game, *departure));
    if (repertoire->contains(position().board) && repertoire->lines_from(position().board).empty())
        say("That is the end of the line.");
}

void TerminalGame::answer() {
    while (settings().human && !is_humans_turn() && !position().board.is_over()) play_machine_move();
}

void TerminalGame::play_machine_move() {
    const std::string side = side_name(position().mover);
    if (position().board.must_pass()) {
        session_.play(std::nullopt, {.move = Move::pass});
        return say(side + " has no move, and passes.");
    }
    // Ctrl-C is likeliest while the machine thinks.
    keep_game();
    if (display_.moves_cursor) draw(0);
    const Move move =
        session_.ask(move_query(position(), workspace_.player(position().mover)), {.stop = stop_})
            .moves.front()
            .move;
    draw(bit(move));
    wait_for(settings().move_pause, stop_);
    session_.play(std::nullopt, {.move = move});
    say(fmt::format("{} played {}.", side, to_string(move)));
    remark_on_repertoire(other(position().mover));
}

void TerminalGame::draw(Bitboard highlighted) const {
    constexpr std::string_view clear_screen = "\x1b[H\x1b[J";
    const BoardView view{.position = position(),
                         .marked = is_humans_turn() || !settings().human ? position().board.moves() : 0,
                         .highlighted = highlighted};
    const std::string status =
        fmt::format("{}   {}   {}", describe_side(workspace_.settings(), position(), Colour::black),
                    describe_side(workspace_.settings(), position(), Colour::white),
                    opening_name(session_.game()).value_or(""));
    output_(fmt::format("{}{}{}\n", display_.moves_cursor ? clear_screen : "\n",
                        paint_board(view, settings().theme, display_), trim(status)));
}

void TerminalGame::say(const std::string& line) {
    if (!trim(line).empty()) messages_ += std::string(trim(line)) + '\n';
}

std::string TerminalGame::prompt() const {
    if (position().board.is_over()) return "'analyze', 'new' or 'quit'> ";
    const std::string side = side_name(position().mover);
    if (!session_.game().at_end())
        return fmt::format("{}{} to move; Enter steps through the record> ", clock_text(), side);
    return fmt::format("{}{} to move{}> ", clock_text(), side, is_humans_turn() ? "" : "; press Enter");
}

std::string TerminalGame::clock_text() const {
    if (!settings().human) return "";
    const Seconds used = human_time_ + (human_watch_ ? human_watch_->elapsed() : Seconds{0});
    return fmt::format("[{:>{}}] ", format_clock(settings().human_clock - used),
                       format_clock(settings().human_clock).size());
}

void TerminalGame::tick(const std::stop_token& stop) const {
    if (!display_.moves_cursor || !human_watch_) return;
    for (std::string shown = clock_text(); !stop.stop_requested(); wait_for(Seconds{0.1}, stop)) {
        // The cursor is saved and restored, so that a half-typed line is not disturbed.
        if (const std::string now = clock_text(); now != std::exchange(shown, now))
            output_(fmt::format("\0337\r{}\0338", now));
    }
}

bool TerminalGame::is_humans_turn() const {
    return settings().human && session_.has_move(*settings().human);
}

}  // namespace outflank
