#include "tools/terminal/terminal_game.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/suggestion.hpp"
#include "engine/base/values.hpp"
#include "engine/book/opening_names.hpp"
#include "engine/player/levels.hpp"
#include "protocol/coach/sentences.hpp"
#include "protocol/commands/commands.hpp"
#include "protocol/report/report.hpp"
#include "protocol/report/study_report.hpp"
#include "protocol/transport/streams.hpp"
#include "tools/terminal/board_view.hpp"
#include "tools/terminal/pages.hpp"
#include "tools/terminal/screen.hpp"

namespace outflank {
namespace {

using coach::side_name;

/// The commands that only the terminal game has.
constexpr auto terminal_commands =
    std::to_array<std::string_view>({"rules", "coach", "resign", "retry", "resume"});

bool is_terminal_command(std::string_view name) {
    return std::ranges::find(terminal_commands, name) != terminal_commands.end();
}

std::string suggest_any_command(std::string_view typed) {
    std::vector<std::string> names(terminal_commands.begin(), terminal_commands.end());
    for (const commands::Command& command : commands::all_commands()) names.emplace_back(command.name);
    return suggest_name(typed, names);
}

void wait_for(Seconds time, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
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
    advice_.reset();
    const bool was_on_page = !std::exchange(page_, "").empty();
    const Position before = position();
    try {
        line.check_length();
        // After a page, Enter only brings the board back.
        if (!name.empty() || !was_on_page) run(name, split_words(rest));
    } catch (const std::exception& error) {
        const std::optional<std::size_t> width = columns();
        say(width ? join(wrap_lines(error.what(), *width - 1), "\n") : error.what());
    }
    keep_game();
    tutor_.forget_old_hint();
    if (offer_ && (position() != offer_->after || !is_machines_turn())) offer_.reset();
    if (is_finished()) announce_result(position() != before || name == "resign");
    if (is_humans_turn() && human_time_ >= settings().human_clock)
        say("Your time is up, but you may play on.");
    show_screen();
    if (is_humans_turn()) human_watch_.emplace();
    prompt_(prompt());
    return Next::carry_on;
}

void TerminalGame::run(const std::string& name, std::vector<std::string> words) {
    if (offer_ && words.empty() && answer_offer(name)) return;
    if (name.empty()) return press_enter();
    if (teach(name, words)) return;
    if (name == "undo") return undo(words);
    if (name == "redo" && words.empty())
        return at_place("cannot redo", [&] { session_.redo(settings().human); });
    if (name == "play" && words.size() == 1) return play_typed(words.front());
    if (name == "begin") return welcome();
    if (name == "resign" && words.empty()) return resign();
    if (name == "resume" && words.empty()) return resume();
    if (is_terminal_command(name)) throw Error("syntax error: nothing may follow '{}'", name);
    if (commands::find_command(name) == nullptr) return play_typed(name + join(words, ""));

    say(commands::run_command(
        name, {.workspace = workspace_, .words = std::move(words), .callbacks = {.stop = stop_}}));
    if (name == "new" || name == "clear_board" || name == "boardsize" || name == "loadsgf" ||
        name == "setboard" || name == "load") {
        tutor_.forget_review();
        begin_game();
    }
    if (name == "accept") answer();
}

bool TerminalGame::teach(const std::string& name, const std::vector<std::string>& words) {
    const std::string argument = lower_case(join(words, " "));
    if (name == "hint" && words.empty()) {
        hint();
    } else if (name == "why") {
        advice_ = tutor_.why(argument, stop_);
    } else if (name == "coach") {
        workspace_.set(std::nullopt, "coach", words.empty() ? "on" : argument);
        say(settings().coach ? "The coach will speak up after a large mistake." : "The coach is off.");
    } else if (name == "retry") {
        retry(argument);
    } else if (name == "analyze" || name == "analyse") {
        analyze(argument);
    } else if (name == "rules" || (name == "help" && argument == "rules")) {
        page_ = rules_page;
    } else if (name == "help" && (words.empty() || is_terminal_command(argument))) {
        page_ = help_page;
    } else if (name == "help" && argument == "all") {
        say(commands::describe_all(workspace_.use()));
    } else {
        return false;
    }
    return true;
}

bool TerminalGame::answer_offer(const std::string& word) {
    if (word == "y" || word == "yes" || word == "undo") {
        say(fmt::format("{} is taken back. Choose another move.", to_string(offer_->move)));
        session_.resume_game(std::exchange(offer_, std::nullopt)->before);
        return true;
    }
    if (word != "n" && word != "no" && !word.empty()) return false;
    offer_.reset();
    answer();
    return true;
}

void TerminalGame::check_no_offer() const {
    if (offer_)
        throw Error("The coach is waiting: 'y' takes back {}, and Enter plays on.", to_string(offer_->move));
}

void TerminalGame::welcome() {
    say("Type a move such as f5, or 'help'.");
    say(last_game_.offer());
    advice_ = {Move::pass, std::string(welcome_text) + std::string(settings().coach ? "" : coach_tip)};
    begin_game();
}

void TerminalGame::begin_game() {
    human_time_ = {};
    offer_.reset();
    may_be_resigned_ = false;
    last_game_.end();
    if (session_.game().at_end()) answer();
    last_game_.begin(session_.game());
}

void TerminalGame::resume() {
    last_game_.resume(workspace_);
    tutor_.forget_review();
    human_time_ = {};
    offer_.reset();
    may_be_resigned_ = true;
    answer();
}

void TerminalGame::resign() {
    if (is_finished()) throw Error("the game is over; 'new' starts another");
    const Game& game = session_.game();
    Game resigned = game.at_end() ? game : first_plies(game, game.played().size());
    const Colour loser = settings().human.value_or(position().mover);
    resigned.info.result = loser == Colour::black ? -best_result.value : best_result.value;
    resigned.info.ending = Ending::resigned;
    session_.resume_game(std::move(resigned));
    may_be_resigned_ = true;
}

void TerminalGame::retry(std::string_view number) {
    if (number.empty()) throw Error("syntax error: the form is 'retry N'; 'analyze' finds moves to retry");
    session_.new_game(at_place("cannot retry", [&] { return tutor_.game_before(number); }));
    say(fmt::format("This is the position before move {}.", session_.game().move_number()));
    begin_game();
}

void TerminalGame::analyze(std::string_view argument) {
    if (argument.empty()) {
        page_ = tutor_.review(stop_);
    } else if (argument == "all") {
        say(commands::run_command("analyze",
                                  {.workspace = workspace_, .words = {}, .callbacks = {.stop = stop_}}));
    } else {
        throw Error("syntax error: the form is 'analyze [all]'");
    }
}

void TerminalGame::announce_result(bool is_news) {
    constexpr int heavy_loss = 20;
    const double margin = has_resigned() ? *session_.game().info.result : position().result().value;
    const Colour loser = margin > 0 ? Colour::white : Colour::black;
    if (page_.empty()) {
        say(has_resigned()
                ? fmt::format("{} resigns, and {} wins.", side_name(loser), side_name(other(loser)))
                : describe_result(position()));
    }
    if (is_news && !advice_ && loser == settings().human && std::abs(margin) >= heavy_loss)
        advice_ = {Move::pass, std::string(after_heavy_loss_text)};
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
    check_no_offer();
    Game before = session_.game();
    try {
        const std::optional<Move> move = to_move(text);
        if (!move)
            throw Error("{} is neither a move nor a command ('help' lists them){}", excerpt(text),
                        suggest_any_command(text));
        if (is_finished()) throw Error("the game is over; 'new' starts another");
        session_.play(position().mover, {.move = *move});
    } catch (const Error& error) {
        if (is_finished()) throw;
        const std::string_view cause = error.what();
        throw Error("{}{}\nThe legal moves are {}.", cause, cause.ends_with('?') ? "" : ".",
                    list_moves(legal_moves(session_.position().board)));
    }
    remark_on_repertoire(position().mover);
    if (settings().coach && before.position().mover == settings().human && !is_finished())
        offer_to_take_back(std::move(before));
    if (!offer_) answer();
}

void TerminalGame::offer_to_take_back(Game before) {
    const Move move = session_.game().played().back().move;
    keep_game();
    if (display_.moves_cursor) draw(0);
    advice_ = tutor_.warning(before.position(), move, stop_);
    if (advice_) offer_ = {.before = std::move(before), .move = move, .after = position()};
}

void TerminalGame::press_enter() {
    if (!session_.game().at_end()) {
        const Colour mover = position().mover;
        return say(fmt::format("{} played {}.", side_name(mover), to_string(session_.step())));
    }
    if (!settings().human && !is_finished()) play_machine_move();
    answer();
}

void TerminalGame::hint() {
    check_no_offer();
    if (is_finished()) return;
    const std::optional<Move> hinted = tutor_.hinted_move();
    if (!hinted) {
        advice_ = tutor_.hint(stop_);
        return;
    }
    say(fmt::format("{} played {}, as hinted.", side_name(position().mover), to_string(*hinted)));
    session_.play(std::nullopt, {.move = *hinted});
    remark_on_repertoire(position().mover);
    answer();
}

void TerminalGame::undo(const std::vector<std::string>& words) {
    const int moves =
        words.empty() ? 1
                      : at_place("undo", [&] { return parse_int(join(words, " "), 1, 2 * square_count); });
    if (has_resigned()) {
        Game game = session_.game();
        game.info.result.reset();
        game.info.ending = Ending::played_out;
        session_.resume_game(std::move(game));
        say("The resignation is taken back.");
    } else {
        session_.undo(settings().human);
    }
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
    while (is_machines_turn()) play_machine_move();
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

void TerminalGame::show_screen() const {
    if (!page_.empty()) return output_(fresh_screen() + page_ + messages_);
    const std::span<const Ply> played = session_.game().played();
    Move lit = advice_ ? advice_->move : tutor_.hinted_move().value_or(Move::pass);
    if (lit == Move::pass && display_.moves_cursor && !played.empty()) lit = played.back().move;
    draw(lit == Move::pass ? 0 : bit(lit), messages_, advice_ ? advice_->text : "");
}

void TerminalGame::draw(Bitboard highlighted, const std::string& messages, const std::string& advice) const {
    const BoardView view{.position = position(),
                         .marked = is_humans_turn() || !settings().human ? position().board.moves() : 0,
                         .highlighted = highlighted};
    const std::string status =
        fmt::format("{}   {}   {}", describe_side(workspace_.settings(), position(), Colour::black),
                    describe_side(workspace_.settings(), position(), Colour::white),
                    opening_name(session_.game()).value_or(""));
    const Screen screen{.board = paint_board(view, settings().theme, display_),
                        .status = std::string(trim(status)) + '\n',
                        .messages = messages,
                        .advice = advice};
    output_(fresh_screen() + lay_out(screen, columns()));
}

std::optional<std::size_t> TerminalGame::columns() const {
    if (!display_.moves_cursor) return std::nullopt;
    return terminal_width().value_or(screen_columns);
}

std::string TerminalGame::fresh_screen() const {
    return display_.moves_cursor ? "\x1b[H\x1b[J" : "\n";
}

void TerminalGame::say(const std::string& line) {
    if (!trim(line).empty()) messages_ += std::string(trim(line)) + '\n';
}

std::string TerminalGame::prompt() const {
    if (!page_.empty()) return clock_text() + "Type a command, or Enter for the board> ";
    if (is_finished()) return "'analyze', 'new' or 'quit'> ";
    if (offer_) return fmt::format("Take back {}? 'y', or Enter to play on> ", to_string(offer_->move));
    const std::string side = side_name(position().mover);
    if (!session_.game().at_end())
        return fmt::format("{}{} to move; Enter steps through the record> ", clock_text(), side);
    return fmt::format("{}{} to move{}> ", clock_text(), side, is_humans_turn() ? "" : "; press Enter");
}

std::string TerminalGame::clock_text() const {
    if (!settings().human || is_finished()) return "";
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
    return settings().human && session_.has_move(*settings().human) && !has_resigned();
}

bool TerminalGame::is_machines_turn() const {
    return settings().human && !is_humans_turn() && !is_finished();
}

bool TerminalGame::has_resigned() const {
    return may_be_resigned_ && session_.game().at_end() && ends_in_resignation(session_.game());
}

bool TerminalGame::is_finished() const {
    return position().board.is_over() || has_resigned();
}

}  // namespace outflank
