#include <array>

#include "engine/base/error.hpp"
#include "engine/base/values.hpp"
#include "engine/book/growth.hpp"
#include "engine/book/opening_names.hpp"
#include "engine/records/board_text.hpp"
#include "engine/records/game_file.hpp"
#include "engine/records/transcript.hpp"
#include "engine/strategy/learned.hpp"
#include "protocol/commands/commands.hpp"
#include "protocol/report/report.hpp"
#include "protocol/workspace/saving.hpp"

namespace outflank::commands {
namespace {

using Words = std::span<const std::string>;

constexpr std::size_t any_number = SIZE_MAX;

/// Removes a leading colour, if there is one.
std::optional<Colour> take_colour(Words& words) {
    const std::optional<Colour> colour = words.empty() ? std::nullopt : to_colour(words.front());
    if (colour) words = words.subspan(1);
    return colour;
}

/// Removes a last word `--force`, if there is one.
Replace take_force(Words& words) {
    if (words.size() < 2 || words.back() != "--force") return Replace::if_nothing_is_lost;
    words = words.first(words.size() - 1);
    return Replace::by_force;
}

std::string set(const Call& call) {
    Words words = call.words;
    const std::optional<Colour> colour = take_colour(words);
    if (words.empty()) throw Error("syntax error: name a setting");
    return join(call.workspace.set(colour, words.front(), join({words.begin() + 1, words.end()}, " ")), "\n");
}

/// Runs a command that is short for `set NAME`.
std::string set_both(const Call& call, std::string_view name) {
    call.workspace.set(std::nullopt, name, join(call.words, " "));
    return "";
}

std::string get(const Call& call) {
    Words words = call.words;
    const std::optional<Colour> colour = take_colour(words);
    const auto value_of = [&](const Setting& setting) {
        const std::string first = setting.show(call.workspace.settings(), colour.value_or(Colour::black));
        const std::string second = setting.show(call.workspace.settings(), colour.value_or(Colour::white));
        return first == second ? first : fmt::format("black {} white {}", first, second);
    };
    if (words.size() > 1) throw Error("syntax error: {} is not black or white", excerpt(words.front()));
    if (!words.empty()) return value_of(find_setting(words.front()));
    std::string lines;
    for (const Setting& setting : setting_table()) {
        if (overlap(setting.uses, call.workspace.use()))
            lines += fmt::format("{} {}\n", setting.name, value_of(setting));
    }
    return lines;
}

std::string set_board(const Call& call) {
    call.workspace.set_up(join(call.words, " "));
    return "";
}

std::string advice(const SearchResult& result) {
    if (result.moves.empty()) throw Error("the game is over");
    return format_moves(result);
}

std::string hint(const Call& call) {
    return advice(
        call.workspace.hint(call.words.empty() ? 1 : parse_move_count(call.words[0]), call.callbacks));
}

std::string solve(const Call& call) {
    if (!call.words.empty() && lower_case(call.words[0]) != "wld")
        throw Error("syntax error: {} is not wld", excerpt(call.words[0]));
    const ScoreKind kind = call.words.empty() ? ScoreKind::exact : ScoreKind::wld;
    return advice(call.workspace.analyse(solving_limits(kind), call.callbacks));
}

/// Plays the record's next move, or else the engine's.
Move step_once(const Call& call) {
    if (!call.session.game().at_end()) return call.session.step();
    if (call.session.position().board.is_over()) throw Error("the game is over");
    const Colour mover = call.session.position().mover;
    return call.session.generate(mover, call.workspace.player(mover), call.callbacks);
}

std::string step(const Call& call) {
    constexpr int longest_game = 2 * square_count;
    const Game& game = call.session.game();
    const bool to_end = !call.words.empty() && lower_case(call.words[0]) == "all";
    int wanted = 1;
    if (!call.words.empty()) wanted = to_end ? longest_game : parse_int(call.words[0], 1, 1000);
    // `all` stops at the end of the record. With nothing recorded ahead, the engine finishes the game.
    const bool record_only = to_end && !game.at_end();
    std::vector<std::string> moves;
    do {
        moves.push_back(vertex(step_once(call)));
    } while (std::ssize(moves) < wanted &&
             !(game.at_end() && (record_only || game.position().board.is_over())));
    return join(moves, " ");
}

std::string redo(const Call& call) {
    at_place("cannot redo", [&] { call.session.redo(); });
    return "";
}

std::string load(const Call& call) {
    Words words = call.words;
    std::vector<std::string> notes;
    ReadOptions options{.on_note = [&](const std::string& note) { notes.push_back(note); }};
    if (words.size() > 2 && words[words.size() - 2] == "--split") {
        options.division = at_place("--split", [&] { return parse_division(words.back()); });
        words = words.first(words.size() - 2);
    }
    const std::string what = words.size() > 1 ? lower_case(words.front()) : "";
    if (what == "board" || what == "transcript") words = words.subspan(1);
    if (words.size() > 2) throw Error("syntax error: put a file name with spaces in double quotes");
    const int number = words.size() < 2
                           ? 1
                           : at_place(words[0] + ": game", [&] { return parse_int(words[1], 1, INT32_MAX); });
    Game game = load_game(call.workspace, words[0], static_cast<std::size_t>(number), options);
    if (what == "transcript") game.rewind();
    call.session.new_game(what == "board" ? Game(game.position()) : std::move(game));
    return join(notes, "\n");
}

/// A name without an extension gets a transcript. An extension that no format has is likely to be a slip.
const GameFormat& format_by_extension(const std::string& file) {
    const GameFormat& format = format_for(file);
    const std::string extension = lower_case(std::filesystem::path(file).extension().string());
    if (extension.empty() || extension == format.extension) return format;
    throw Error(
        "no format that can be written has the extension {}; use one such as .pgn or .txt, "
        "or 'save transcript FILE' for the bare moves",
        excerpt(extension));
}

std::string save(const Call& call) {
    Words words = call.words;
    const Replace replace = take_force(words);
    const std::string what = lower_case(words[0]);
    if (what == "settings" && words.size() <= 2) {
        save_settings(call.workspace, words.size() == 2 ? std::optional(words[1]) : std::nullopt, replace);
    } else if (what == "board" && words.size() == 2) {
        save_game(call.workspace, words[1], format_named("board"), Game(call.session.position()), replace);
    } else if (what == "transcript" && (words.size() == 2 || words.size() == 3)) {
        const GameFormat& format = words.size() == 3 ? format_named(words[2]) : format_for(words[1]);
        save_game(call.workspace, words[1], format, call.session.game(), replace);
    } else if (words.size() == 1 && what != "board" && what != "transcript" && what != "--force") {
        save_game(call.workspace, words[0], format_by_extension(words[0]), call.session.game(), replace);
    } else {
        refuse_syntax("save");
    }
    return "";
}

std::string show_book(const Call& call) {
    const Position& position = call.session.position();
    const Score draw = draw_value(call.workspace.adviser(position.mover), position.mover);
    return format_moves(
        {.moves = BookPage(call.workspace.book().book(), position.board, draw).moves_and_spare()});
}

std::string book(const Call& call) {
    Words words = call.words;
    const Replace replace = lower_case(words[0]) == "save" ? take_force(words) : Replace::if_nothing_is_lost;
    const std::string what = lower_case(words[0]);
    if (what == "show" && words.size() == 1) return show_book(call);
    if (what == "mark" && words.size() == 2) {
        const int grade = at_place("grade", [&] { return parse_int(words[1], 1, 5); });
        call.workspace.book().edit(graded_entry(call.session.position(), grade));
    } else if (what == "remove" && words.size() == 1) {
        call.workspace.book().edit(removed_entry(call.session.position()));
    } else if (what == "save" && words.size() <= 2) {
        save_book(call.workspace, words.size() == 2 ? std::optional(words[1]) : std::nullopt, replace);
    } else {
        refuse_syntax("book");
    }
    return "";
}

std::string describe(const Command& command) {
    return fmt::format("{}: {}\n", usage_of(command), command.help);
}

std::string help(const Call& call) {
    if (call.words.empty()) return describe_all(call.workspace.use());
    if (const Command* command = find_command(lower_case(call.words[0]))) return describe(*command);
    throw Error("unknown command {}{}", excerpt(call.words[0]), suggest_command(call.words[0]));
}

constexpr auto own_table = std::to_array<Command>({
    {"set", "[COLOUR] NAME VALUE", 1, any_number, "Changes a setting, for one colour or both.", set},
    {"get", "[COLOUR] [NAME]", 0, 2, "Shows a setting, or all of them.", get},
    {"depth", "N", 1, 1, "Short for set depth N.", [](const Call& call) { return set_both(call, "depth"); }},
    {"level", "0..12", 1, 1, "Short for set level N.",
     [](const Call& call) { return set_both(call, "level"); }},
    {"strategy", "NAME", 1, any_number, "Short for set strategy NAME.",
     [](const Call& call) { return set_both(call, "strategy"); }},
    {"new", "[POSITION]", 0, any_number, "Starts a new game, from the start or as setboard does.", set_board},
    {"setboard", "POSITION", 1, any_number, "Starts a game from a board, a transcript, both, or 'balanced'.",
     set_board},
    {"getboard", "", 0, 0, "The board and the side to move.",
     [](const Call& call) { return format_board(call.session.position()); }},
    {"transcript", "", 0, 0, "The moves so far, without passes.",
     [](const Call& call) { return format_moves(call.session.game().played()); }},
    {"legal", "", 0, 0, "The legal moves.",
     [](const Call& call) { return list_moves(legal_moves(call.session.position().board)); }},
    {"opening", "", 0, 0, "The name of the opening, if it has one.",
     [](const Call& call) { return std::string(opening_name(call.session.game()).value_or("")); }},
    {"hint", "[N|all]", 0, 1, "The best moves, a line each: MOVE SCORE KIND DEPTH PV.", hint},
    {"accept", "", 0, 0, "Plays the move of the last hint, and prints it.",
     [](const Call& call) { return vertex(call.session.accept()); }},
    {"solve", "[wld]", 0, 1, "Solves the position, exactly or for win, loss or draw.", solve},
    {"step", "[N|all]", 0, 1, "Plays the next move of a loaded transcript, or else the engine's move.", step},
    {"redo", "", 0, 0, "Plays again the move that was taken back.", redo},
    {"load", "[board|transcript] FILE [N] [--split HOW]", 1, any_number,
     "Loads game N of a file, at its end. 'transcript' goes to its start, and 'board' drops its moves.",
     load},
    {"save", "FILE|board FILE|transcript FILE [FORMAT]|settings [FILE] [--force]", 1, 4,
     "Saves the whole game, the board or the settings. --force replaces a file whose games would be lost.",
     save, true},
    {"book", "show|mark 1..5|remove|save [FILE] [--force]", 1, 3,
     "Lists the book's moves, grades this position from 1 (good for Black) to 5, removes it, or saves a copy "
     "of your book.",
     book, true},
    {"help", "[COMMAND]", 0, 1, "Describes a command, or all commands and settings.", help},
    {"stop", "", 0, 0, "Cuts short every search that was asked for before it.",
     [](const Call&) { return std::string(); }},
});

}  // namespace

std::span<const Command> own_commands() {
    return own_table;
}

std::string describe_all(Use use) {
    std::string text;
    for (const Command& command : all_commands()) text += describe(command);
    for (const Setting& setting : setting_table()) {
        if (overlap(setting.uses, use))
            text += fmt::format("set {} {}: {}\n", setting.name, setting.values, setting.help);
    }
    return text;
}

}  // namespace outflank::commands
