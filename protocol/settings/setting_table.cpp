#include <algorithm>
#include <array>
#include <tuple>

#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/base/values.hpp"
#include "engine/book/repertoire.hpp"
#include "engine/eval/weights.hpp"
#include "engine/game/clock.hpp"
#include "engine/platform/pages.hpp"
#include "engine/player/levels.hpp"
#include "engine/records/line_reader.hpp"
#include "engine/strategy/registry.hpp"
#include "engine/strategy/rules_of_thumb.hpp"
#include "protocol/settings/fingerprint.hpp"
#include "protocol/settings/settings.hpp"

namespace outflank {
namespace {

constexpr int largest_hash = sizeof(std::size_t) > 4 ? 131'072 : 1024;  // WebAssembly has 32-bit addresses.
constexpr double longest_move_time = 1e7;
constexpr std::int64_t most_nodes = 1'000'000'000'000'000'000;

std::string show_switch(bool on) {
    return on ? "on" : "off";
}

/// Returns no value if the text is the word `unset`.
template <class Parse>
auto parse_unless(std::string_view unset, std::string_view value, Parse parse)
    -> std::optional<decltype(parse())> {
    if (lower_case(value) == unset) return std::nullopt;
    try {
        return parse();
    } catch (const Error& error) {
        throw Error("{}, or '{}'", error.what(), unset);
    }
}

template <class Value>
std::string show_unless(std::string_view unset, const std::optional<Value>& value) {
    return value ? fmt::format("{}", *value) : std::string(unset);
}

std::optional<int> parse_empties(std::string_view value) {
    return parse_unless("auto", value, [&] { return parse_int(value, 0, square_count); });
}

void parse_hash(Resources& process, std::string_view value) {
    const int mebibytes = parse_int(value, 1, largest_hash);
    // Asking for the memory costs nothing, and shows now whether every later search would fail.
    std::ignore = allocate_pages(static_cast<std::size_t>(mebibytes) << 20);
    process.hash_mebibytes = mebibytes;
}

bool names_weights_file(std::string_view value) {
    return lower_case(value) != "embedded";
}

void parse_weights(Player& player, std::string_view value) {
    const bool is_file = names_weights_file(value);
    player.strategy.weights = is_file ? std::make_shared<const Weights>(load_weights(value)) : nullptr;
    // The path is made absolute, so that saved settings work from any folder.
    player.weights_file = is_file ? std::filesystem::absolute(value).string() : "";
}

bool names_book_file(std::string_view value) {
    constexpr std::array<std::string_view, 6> switches{"on", "true", "1", "off", "false", "0"};
    return std::ranges::find(switches, lower_case(value)) == switches.end();
}

void parse_book(Player& player, std::string_view value) {
    player.book = names_book_file(value) ? BookSettings{.file = std::filesystem::absolute(value).string(),
                                                        .contents = BookFile::load(value)}
                                         : BookSettings{.is_on = parse_switch(value)};
}

std::string show_book(const Player& player) {
    const BookSettings& book = player.book;
    return book.is_on && !book.file.empty() ? book.file : show_switch(book.is_on);
}

bool names_repertoire_file(std::string_view value) {
    return lower_case(value) != "none";
}

void parse_repertoire(Player& player, std::string_view value) {
    std::shared_ptr<const Repertoire> lines;
    if (names_repertoire_file(value)) {
        const std::string text = read_text(value);
        lines = at_place(value, [&] { return std::make_shared<const Repertoire>(text); });
    }
    player.practice.repertoire_file = lines ? std::filesystem::absolute(value).string() : "";
    player.practice.repertoire = std::move(lines);
}

bool names_database_file(std::string_view value) {
    return lower_case(value) != "default";
}

void parse_imitated(Player& player, std::string_view value) {
    player.practice.imitated =
        parse_unless("none", value, [&] { return std::string(lower_case(value) == "all" ? "" : value); });
}

using Text = std::string_view;
using OfProcess = SettingField<Resources>;
using OfPlayer = SettingField<Player>;
using OfTerminal = SettingField<TerminalSettings>;

constexpr Use any_move = playing_uses | Use::request;
constexpr Use limited_searches = any_move | Use::hint | Use::analyze | Use::bench;
constexpr Use stoppable_searches = limited_searches | Use::solve;
constexpr Use any_search = stoppable_searches | Use::drill;
constexpr Use drawn_boards = Use::play | Use::drill;

template <TerminalColour Theme::*Part>
constexpr Setting colour_setting(Text name, Text help) {
    return {.name = name,
            .values = "COLOUR",
            .help = help,
            .uses = drawn_boards,
            .field = OfTerminal{[](TerminalSettings& t, Text v) { t.theme.*Part = parse_terminal_colour(v); },
                                [](const TerminalSettings& t) { return to_string(t.theme.*Part); }}};
}

/// Flags and saved settings follow this order, so `level` comes before what it sets.
constexpr auto all_settings = std::to_array<Setting>({
    {.name = "level",
     .values = "0..12|none",
     .help = "The difficulty. It sets the depth, the noise, the naivety, the solving and the book.",
     .uses = limited_searches,
     .field = OfPlayer{[](Player& p, Text v) {
                           apply_level(p,
                                       parse_unless("none", v, [&] { return parse_int(v, 0, top_level); }));
                       },
                       [](const Player& p) { return show_unless("none", level_of(p)); }},
     .strength = Strength::level,
     .opponent_only_in = Use::engine | Use::serve | Use::play},
    {.name = "strategy",
     .values = "NAME",
     .help = "What chooses the moves.",
     .uses = stoppable_searches,
     .field = OfPlayer{[](Player& p, Text v) { p.strategy = with_strategy(p.strategy, v); },
                       [](const Player& p) { return p.strategy.name; },
                       [](const Player& from, Player& to) {
                           to.strategy.name = from.strategy.name;
                           to.strategy.formula = from.strategy.formula;
                           to.strategy.squares = from.strategy.squares;
                       }},
     .strength = Strength::style,
     .is_file = strategy_names_file,
     .choices = strategy_names},
    {.name = "depth",
     .values = "1..60|none",
     .help = "The most plies to look ahead.",
     .uses = limited_searches | Use::outside_engine,
     .field = OfPlayer{[](Player& p, Text v) {
                           p.limits.depth =
                               parse_unless("none", v, [&] { return parse_int(v, 1, greatest_depth); });
                       },
                       [](const Player& p) { return show_unless("none", p.limits.depth); }},
     .strength = Strength::part_of_level},
    {.name = "move-time",
     .values = "SECONDS|none",
     .help = "The most time for a move.",
     .uses = stoppable_searches | Use::outside_engine,
     .field = OfPlayer{[](Player& p, Text v) {
                           p.limits.move_time = parse_unless(
                               "none", v, [&] { return Seconds(parse_real(v, 0.001, longest_move_time)); });
                       },
                       [](const Player& p) {
                           return p.limits.move_time ? fmt::format("{}", p.limits.move_time->count())
                                                     : "none";
                       }},
     .strength = Strength::part_of_level},
    {.name = "nodes",
     .values = "N|none",
     .help = "The most positions to visit for a move.",
     .uses = stoppable_searches,
     .field = OfPlayer{[](Player& p, Text v) {
                           p.limits.nodes = parse_unless("none", v, [&] {
                               return static_cast<std::uint64_t>(parse_int64(v, 1, most_nodes));
                           });
                       },
                       [](const Player& p) { return show_unless("none", p.limits.nodes); }},
     .strength = Strength::part_of_level},
    {.name = "exact-empties",
     .values = "0..64|auto",
     .help = "Solve exactly from this many empty squares.",
     .uses = limited_searches,
     .field = OfPlayer{[](Player& p, Text v) { p.limits.exact_empties = parse_empties(v); },
                       [](const Player& p) { return show_unless("auto", p.limits.exact_empties); }},
     .strength = Strength::part_of_level},
    {.name = "wld-empties",
     .values = "0..64|auto",
     .help = "Solve for win, loss or draw from this many empty squares.",
     .uses = limited_searches,
     .field = OfPlayer{[](Player& p, Text v) { p.limits.wld_empties = parse_empties(v); },
                       [](const Player& p) { return show_unless("auto", p.limits.wld_empties); }},
     .strength = Strength::part_of_level},
    {.name = "wipe-out-plies",
     .values = "0..6",
     .help = "Look this many plies ahead for a wipe-out, even if the depth is less.",
     .uses = limited_searches,
     .field = OfPlayer{[](Player& p, Text v) { p.limits.wipe_out_plies = parse_int(v, 0, 6); },
                       [](const Player& p) { return std::to_string(p.limits.wipe_out_plies); }},
     .strength = Strength::part_of_level},
    {.name = "noise",
     .values = "DISCS",
     .help = "Weakens master and pointy: each move's score gets a random error of about this size.",
     .uses = any_move,
     .field = OfPlayer{[](Player& p, Text v) { p.noise = parse_real(v, 0, 1000); },
                       [](const Player& p) { return fmt::format("{}", p.noise); }},
     .strength = Strength::part_of_level},
    {.name = "naivety",
     .values = "0..100",
     .help =
         "Weakens master and pointy: at 50 they judge moves as a club player does, and at 100 as a beginner.",
     .uses = any_move,
     .field = OfPlayer{[](Player& p, Text v) { p.naivety = parse_int(v, 0, greatest_naivety); },
                       [](const Player& p) { return std::to_string(p.naivety); }},
     .strength = Strength::part_of_level},
    {.name = "move-order",
     .values = "scan|weights",
     .help = "For Norvig's strategies: try moves from a1 to h8, or the most valuable square first.",
     .uses = any_move | Use::hint | Use::bench,
     .field = OfPlayer{[](Player& p, Text v) {
                           p.strategy.move_order =
                               is_first_of(v, "scan", "weights") ? MoveOrder::scan : MoveOrder::weights;
                       },
                       [](const Player& p) {
                           return std::string(p.strategy.move_order == MoveOrder::scan ? "scan" : "weights");
                       }}},
    {.name = "threads",
     .values = "1..1024",
     .help = "Search threads.",
     .uses = any_search,
     .field = OfProcess{[](Resources& r, Text v) {
                            r.threads = parse_int(v, 1, most_threads);
                            r.has_chosen_threads = true;
                        },
                        [](const Resources& r) { return std::to_string(r.threads); }}},
    {.name = "hash",
     .values = "1..131072",
     .help = "The size of the transposition table, in MiB.",
     .uses = any_search,
     .field = OfProcess{parse_hash, [](const Resources& r) { return std::to_string(r.hash_mebibytes); }}},
    {.name = "book",
     .values = "on|off|FILE",
     .help = "Whether to use the opening book. A FILE is used as your own book.",
     .uses = any_move | Use::hint,
     .field = OfPlayer{parse_book, show_book, [](const Player& from, Player& to) { to.book = from.book; }},
     .strength = Strength::part_of_level,
     .opponent_only_in = Use::none,
     .is_file = names_book_file,
     .fingerprint = fingerprint_book},
    {.name = "book-randomness",
     .values = "low|medium|auto",
     .help = "Low plays only the best book moves, and medium also those up to two discs worse. Auto is "
             "medium below depth 10.",
     .uses = any_move,
     .field = OfPlayer{[](Player& p, Text v) {
                           p.book_randomness = parse_unless("auto", v, [&] {
                               return is_first_of(v, "low", "medium") ? BookRandomness::low
                                                                      : BookRandomness::medium;
                           });
                       },
                       [](const Player& p) {
                           if (!p.book_randomness) return std::string("auto");
                           return std::string(p.book_randomness == BookRandomness::low ? "low" : "medium");
                       }},
     .strength = Strength::style},
    {.name = "contempt",
     .values = "-6400..6400",
     .help = "What a proven draw in the book is worth to Black, in hundredths of a disc.",
     .uses = any_move | Use::hint,
     .field = OfPlayer{[](Player& p, Text v) { p.contempt = parse_real(v, -6400, 6400); },
                       [](const Player& p) { return fmt::format("{}", p.contempt); }},
     .strength = Strength::style},
    {.name = "weights",
     .values = "FILE|embedded",
     .help = "The evaluation weights of master or pointy.",
     .uses = any_search,
     .field = OfPlayer{parse_weights,
                       [](const Player& p) { return p.weights_file.empty() ? "embedded" : p.weights_file; },
                       [](const Player& from, Player& to) {
                           to.weights_file = from.weights_file;
                           to.strategy.weights = from.strategy.weights;
                       }},
     .is_file = names_weights_file},
    {.name = "seed",
     .values = "N|none",
     .help = "The random seed. Without one, every run differs.",
     .uses = any_move | Use::hint | Use::drill,
     .field =
         OfPlayer{[](Player& p, Text v) { p.seed = parse_unless("none", v, [&] { return parse_seed(v); }); },
                  [](const Player& p) { return show_unless("none", p.seed); }},
     .restarts_random_numbers = true},
    {.name = "ponder",
     .values = "on|off",
     .help = "Think on the opponent's time.",
     .uses = Use::engine,
     .field = OfPlayer{[](Player& p, Text v) { p.ponder = parse_switch(v); },
                       [](const Player& p) { return show_switch(p.ponder); }}},
    {.name = "repertoire",
     .values = "FILE|none",
     .help = "A file of opening lines for the engine to follow, or to check games against.",
     .uses = any_move | Use::analyze,
     .field =
         OfPlayer{parse_repertoire,
                  [](const Player& p) { return p.practice.repertoire ? p.practice.repertoire_file : "none"; },
                  [](const Player& from, Player& to) {
                      to.practice.repertoire_file = from.practice.repertoire_file;
                      to.practice.repertoire = from.practice.repertoire;
                  }},
     .strength = Strength::style,
     .is_file = names_repertoire_file,
     .fingerprint = fingerprint_repertoire},
    {.name = "imitate",
     .values = "all|NAME|none",
     .help = "Copy the openings of all players in the database, or of one.",
     .uses = playing_uses,
     .field =
         OfPlayer{
             parse_imitated,
             [](const Player&
                    p) { return p.practice.imitated == "" ? "all" : p.practice.imitated.value_or("none"); }},
     .strength = Strength::style,
     .fingerprint = fingerprint_imitation},
    {.name = "database",
     .values = "FILE|default",
     .help = "The database of games. The default is games.db in your data folder.",
     .uses = playing_uses | Use::drill | Use::database,
     .field =
         OfProcess{[](Resources& r, Text v) {
                       r.database.file = names_database_file(v) ? std::filesystem::absolute(v).string() : "";
                   },
                   [](const Resources& r) { return r.database.file.empty() ? "default" : r.database.file; }},
     .is_file = names_database_file},
    {.name = "human",
     .values = "black|white|none",
     .help = "Your colour. With none, the machine plays itself.",
     .uses = Use::play,
     .field = OfTerminal{
         [](TerminalSettings& t, Text v) {
             t.human = parse_unless("none", v, [&] { return parse_colour(v); });
         },
         [](const TerminalSettings& t) { return std::string(t.human ? to_string(*t.human) : "none"); }}},
    {.name = "human-clock",
     .values = "MINUTES:SECONDS",
     .help = "Your time for a game.",
     .uses = Use::play,
     .field = OfTerminal{
         [](TerminalSettings& t, Text v) { t.human_clock = parse_seconds(v, std::chrono::minutes(9999)); },
         [](const TerminalSettings& t) { return format_clock(t.human_clock); }}},
    {.name = "move-pause",
     .values = "SECONDS",
     .help = "How long the machine's square is highlighted before it plays there.",
     .uses = Use::play,
     .field = OfTerminal{[](TerminalSettings& t, Text v) { t.move_pause = Seconds(parse_real(v, 0, 60)); },
                         [](const TerminalSettings& t) { return fmt::format("{}", t.move_pause.count()); }}},
    {.name = "coach",
     .values = "on|off",
     .help = "Speak up after a large mistake, and offer to take it back.",
     .uses = Use::play,
     .field = OfTerminal{[](TerminalSettings& t, Text v) { t.coach = parse_switch(v); },
                         [](const TerminalSettings& t) { return show_switch(t.coach); }}},
    {.name = "cell-size",
     .values = "1..5",
     .help = "The size of the drawn board.",
     .uses = drawn_boards,
     .field = OfTerminal{[](TerminalSettings& t, Text v) { t.theme.cell_size = parse_int(v, 1, 5); },
                         [](const TerminalSettings& t) { return std::to_string(t.theme.cell_size); }}},
    colour_setting<&Theme::board>("board-colour", "The board's colour: a name, or a number from 0 to 255."),
    colour_setting<&Theme::grid>("grid-colour", "The colour of the board's lines."),
    colour_setting<&Theme::highlight>("highlight-colour", "The colour of a highlighted square."),
});

static_assert(all_settings.size() <= 64, "Settings::opponent_only has a bit for each");

}  // namespace

std::span<const Setting> setting_table() {
    return all_settings;
}

}  // namespace outflank
