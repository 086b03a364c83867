#include "engine/session/settings.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <tuple>

#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/base/values.hpp"
#include "engine/book/repertoire.hpp"
#include "engine/eval/weights.hpp"
#include "engine/game/clock.hpp"
#include "engine/platform/pages.hpp"
#include "engine/records/line_reader.hpp"
#include "engine/session/levels.hpp"
#include "engine/strategy/registry.hpp"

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

void parse_hash(PlayerSettings& settings, std::string_view value) {
    const int mebibytes = parse_int(value, 1, largest_hash);
    // Asking for the memory costs nothing, and shows now whether every later search would fail.
    std::ignore = allocate_pages(static_cast<std::size_t>(mebibytes) << 20);
    settings.strategy.hash_mebibytes = mebibytes;
}

bool names_weights_file(std::string_view value) {
    return lower_case(value) != "embedded";
}

void parse_weights(PlayerSettings& settings, std::string_view value) {
    const bool is_file = names_weights_file(value);
    settings.strategy.weights = is_file ? std::make_shared<const Weights>(load_weights(value)) : nullptr;
    // The path is made absolute, so that saved settings work from any folder.
    settings.weights_file = is_file ? std::filesystem::absolute(value).string() : "";
}

bool names_book_file(std::string_view value) {
    constexpr std::array<std::string_view, 6> switches{"on", "true", "1", "off", "false", "0"};
    return std::ranges::find(switches, lower_case(value)) == switches.end();
}

void parse_book(PlayerSettings& settings, std::string_view value) {
    settings.book = names_book_file(value) ? BookSettings{.file = std::filesystem::absolute(value).string(),
                                                          .contents = BookFile::load(value)}
                                           : BookSettings{.is_on = parse_switch(value)};
}

std::string show_book(const PlayerSettings& settings) {
    const BookSettings& book = settings.book;
    return book.is_on && !book.file.empty() ? book.file : show_switch(book.is_on);
}

bool names_repertoire_file(std::string_view value) {
    return lower_case(value) != "none";
}

void parse_repertoire(PlayerSettings& settings, std::string_view value) {
    std::shared_ptr<const Repertoire> lines;
    if (names_repertoire_file(value)) {
        const std::string text = read_text(value);
        lines = at_place(value, [&] { return std::make_shared<const Repertoire>(text); });
    }
    settings.practice.repertoire_file = lines ? std::filesystem::absolute(value).string() : "";
    settings.practice.repertoire = std::move(lines);
}

bool names_database_file(std::string_view value) {
    return lower_case(value) != "default";
}

void parse_imitated(PlayerSettings& settings, std::string_view value) {
    settings.practice.imitated =
        parse_unless("none", value, [&] { return std::string(lower_case(value) == "all" ? "" : value); });
}

/// Reads `MINUTES:SECONDS`, or seconds alone.
Seconds parse_duration(std::string_view value) {
    constexpr int most_minutes = 9999;
    const std::vector<std::string_view> parts = split(value, ':');
    if (parts.size() == 1) return Seconds(parse_int(value, 0, 60 * most_minutes));
    if (parts.size() > 2) throw Error("{} is not of the form MINUTES:SECONDS", excerpt(value));
    return Seconds(60 * parse_int(parts[0], 0, most_minutes) + parse_int(parts[1], 0, 59));
}

using Own = PlayerSettings;
using Text = std::string_view;

constexpr Use limited_searches = playing_uses | Use::hint | Use::analyze | Use::bench;
constexpr Use stoppable_searches = limited_searches | Use::solve;
constexpr Use any_search = stoppable_searches | Use::drill;
constexpr Use drawn_boards = Use::play | Use::drill;

template <Paint Look::*Part>
constexpr Setting paint_setting(Text name, Text help) {
    return {name,
            "COLOUR",
            help,
            drawn_boards,
            [](Own& s, Text v) { s.terminal.look.*Part = parse_paint(v); },
            [](const Own& s) { return to_string(s.terminal.look.*Part); }};
}

/// Flags and saved settings follow this order, so `level` comes before what it sets.
constexpr auto all_settings = std::to_array<Setting>({
    {"level", "1..12|none", "A difficulty. It sets the limits, the noise and whether a book is used.",
     limited_searches,
     [](Own& s, Text v) {
         apply_level(s, parse_unless("none", v, [&] { return parse_int(v, 1, top_level); }));
     },
     [](const Own& s) { return show_unless("none", level_of(s)); }},
    {"strategy", "NAME", "What chooses the moves.", stoppable_searches,
     [](Own& s, Text v) { s.strategy = with_strategy(s.strategy, v); },
     [](const Own& s) { return s.strategy.name; },
     [](const Own& from, Own& to) {
         to.strategy.name = from.strategy.name;
         to.strategy.formula = from.strategy.formula;
         to.strategy.squares = from.strategy.squares;
     },
     strategy_names_file},
    {"depth", "1..60|none", "The most plies to look ahead.", limited_searches,
     [](Own& s, Text v) {
         s.limits.depth = parse_unless("none", v, [&] { return parse_int(v, 1, greatest_depth); });
     },
     [](const Own& s) { return show_unless("none", s.limits.depth); }},
    {"move-time", "SECONDS|none", "The most time for a move.", stoppable_searches,
     [](Own& s, Text v) {
         s.limits.move_time =
             parse_unless("none", v, [&] { return Seconds(parse_real(v, 0.001, longest_move_time)); });
     },
     [](const Own& s) {
         return s.limits.move_time ? fmt::format("{}", s.limits.move_time->count()) : "none";
     }},
    {"nodes", "N|none", "The most positions to visit for a move.", stoppable_searches,
     [](Own& s, Text v) {
         s.limits.nodes = parse_unless(
             "none", v, [&] { return static_cast<std::uint64_t>(parse_int64(v, 1, most_nodes)); });
     },
     [](const Own& s) { return show_unless("none", s.limits.nodes); }},
    {"exact-empties", "0..64|auto", "Solve exactly from this many empty squares.", limited_searches,
     [](Own& s, Text v) { s.limits.exact_empties = parse_empties(v); },
     [](const Own& s) { return show_unless("auto", s.limits.exact_empties); }},
    {"wld-empties", "0..64|auto", "Solve for win, loss or draw from this many empty squares.",
     limited_searches, [](Own& s, Text v) { s.limits.wld_empties = parse_empties(v); },
     [](const Own& s) { return show_unless("auto", s.limits.wld_empties); }},
    {"noise", "DISCS", "Weakens master and pointy, by an error of about this size in each move's score.",
     playing_uses, [](Own& s, Text v) { s.noise = parse_real(v, 0, 1000); },
     [](const Own& s) { return fmt::format("{}", s.noise); }},
    {"move-order", "scan|weights",
     "Classic strategies: try moves from a1 to h8, or the heaviest square first.",
     playing_uses | Use::hint | Use::bench,
     [](Own& s, Text v) {
         s.strategy.move_order = is_first_of(v, "scan", "weights") ? MoveOrder::scan : MoveOrder::weights;
     },
     [](const Own& s) { return std::string(s.strategy.move_order == MoveOrder::scan ? "scan" : "weights"); }},
    {"threads", "1..1024", "Search threads.", any_search,
     [](Own& s, Text v) {
         s.strategy.threads = parse_int(v, 1, most_threads);
         s.has_chosen_threads = true;
     },
     [](const Own& s) { return std::to_string(s.strategy.threads); }},
    {"hash", "1..131072", "The size of the transposition table, in MiB.", any_search, parse_hash,
     [](const Own& s) { return std::to_string(s.strategy.hash_mebibytes); }},
    {"book", "on|off|FILE", "Whether to use the opening book, and a file to lay over it as your own.",
     playing_uses | Use::hint, parse_book, show_book, [](const Own& from, Own& to) { to.book = from.book; },
     names_book_file},
    {"book-randomness", "low|medium|auto",
     "Only the best book moves, or also those two discs worse. Auto is medium below depth 10.", playing_uses,
     [](Own& s, Text v) {
         s.book_randomness = parse_unless("auto", v, [&] {
             return is_first_of(v, "low", "medium") ? BookRandomness::low : BookRandomness::medium;
         });
     },
     [](const Own& s) -> std::string {
         if (!s.book_randomness) return "auto";
         return s.book_randomness == BookRandomness::low ? "low" : "medium";
     }},
    {"contempt", "-6400..6400", "What a proven draw in the book is worth to Black, in hundredths of a disc.",
     playing_uses | Use::hint, [](Own& s, Text v) { s.contempt = parse_real(v, -6400, 6400); },
     [](const Own& s) { return fmt::format("{}", s.contempt); }},
    {"weights", "FILE|embedded", "The evaluation of master or pointy.", any_search, parse_weights,
     [](const Own& s) { return s.weights_file.empty() ? "embedded" : s.weights_file; },
     [](const Own& from, Own& to) {
         to.weights_file = from.weights_file;
         to.strategy.weights = from.strategy.weights;
     },
     names_weights_file},
    {"seed", "N|none", "The random seed. Without one, every run differs.",
     playing_uses | Use::hint | Use::drill,
     [](Own& s, Text v) { s.seed = parse_unless("none", v, [&] { return parse_seed(v); }); },
     [](const Own& s) { return show_unless("none", s.seed); }},
    {"ponder", "on|off", "Think on the opponent's time.", Use::engine,
     [](Own& s, Text v) { s.ponder = parse_switch(v); }, [](const Own& s) { return show_switch(s.ponder); }},
    {"repertoire", "FILE|none", "Lines or named openings to keep to.", playing_uses, parse_repertoire,
     [](const Own& s) { return s.practice.repertoire ? s.practice.repertoire_file : "none"; },
     [](const Own& from, Own& to) {
         to.practice.repertoire_file = from.practice.repertoire_file;
         to.practice.repertoire = from.practice.repertoire;
     },
     names_repertoire_file},
    {"imitate", "all|NAME|none", "Open as the players of the database do, or as one of them does.",
     playing_uses, parse_imitated,
     [](const Own& s) { return s.practice.imitated == "" ? "all" : s.practice.imitated.value_or("none"); }},
    {"database", "FILE|default", "The database of games. The default is games.db in your data folder.",
     playing_uses | Use::drill | Use::database,
     [](Own& s, Text v) {
         s.practice.database = names_database_file(v) ? std::filesystem::absolute(v).string() : "";
     },
     [](const Own& s) { return s.practice.database.empty() ? "default" : s.practice.database; }, nullptr,
     names_database_file},
    {"human", "black|white|none", "Your colour. With none, the machine plays itself.", Use::play,
     [](Own& s, Text v) { s.terminal.human = parse_unless("none", v, [&] { return parse_colour(v); }); },
     [](const Own& s) { return std::string(s.terminal.human ? to_string(*s.terminal.human) : "none"); }},
    {"human-clock", "MINUTES:SECONDS", "Your time for a game.", Use::play,
     [](Own& s, Text v) { s.terminal.human_clock = parse_duration(v); },
     [](const Own& s) { return format_clock(s.terminal.human_clock); }},
    {"move-pause", "SECONDS", "How long the machine's square is highlighted before it plays there.",
     Use::play, [](Own& s, Text v) { s.terminal.move_pause = Seconds(parse_real(v, 0, 60)); },
     [](const Own& s) { return fmt::format("{}", s.terminal.move_pause.count()); }},
    {"cell-size", "1..5", "The size of the drawn board.", drawn_boards,
     [](Own& s, Text v) { s.terminal.look.cell_size = parse_int(v, 1, 5); },
     [](const Own& s) { return std::to_string(s.terminal.look.cell_size); }},
    paint_setting<&Look::board>("board-colour", "The board's colour: a name, or a number from 0 to 255."),
    paint_setting<&Look::grid>("grid-colour", "The colour of its lines."),
    paint_setting<&Look::highlight>("highlight-colour", "The colour of a highlighted square."),
});

static_assert(all_settings.size() <= 64, "PlayerSettings::opponent_only has a bit for each");

constexpr std::uint64_t row_bits(std::initializer_list<Text> names) {
    std::uint64_t bits = 0;
    for (std::size_t row = 0; row < all_settings.size(); ++row) {
        if (std::ranges::find(names, all_settings[row].name) != names.end()) bits |= std::uint64_t{1} << row;
    }
    return bits;
}

constexpr std::uint64_t rows_of_level =
    row_bits({"depth", "move-time", "nodes", "exact-empties", "wld-empties", "noise", "book"});

/// These say who plays, and not with what threads or files.
constexpr std::uint64_t rows_of_player =
    rows_of_level | row_bits({"strategy", "book-randomness", "contempt", "repertoire", "imitate"});

void note_audience(PlayerSettings& settings, const Setting& setting, Audience audience) {
    const std::uint64_t rows =
        setting.name == "level" ? rows_of_level : row_bits({setting.name}) & rows_of_player;
    settings.opponent_only &= ~rows;
    if (audience == Audience::opponent) settings.opponent_only |= rows;
}

}  // namespace

std::filesystem::path database_file(const PracticeSettings& settings) {
    if (!settings.database.empty()) return settings.database;
    const std::filesystem::path usual = data_folder() / "games.db";
    // Earlier releases kept it beside the settings.
    const std::filesystem::path old = config_folder() / "games.db";
    std::error_code unreachable;
    return !exists(usual, unreachable) && exists(old, unreachable) ? old : usual;
}

std::span<const Setting> setting_table() {
    return all_settings;
}

const Setting& find_setting(std::string_view name) {
    for (const Setting& setting : all_settings) {
        if (setting.name == lower_case(name)) return setting;
    }
    throw Error("unknown setting {}", excerpt(name));
}

void apply_setting(PlayerSettings& settings, std::string_view name, std::string_view value,
                   Audience audience) {
    const Setting& setting = find_setting(name);
    if (value.empty()) throw Error("{}: give a value ({})", setting.name, setting.values);
    at_place(setting.name, [&] { setting.parse(settings, value); });
    note_audience(settings, setting, audience);
}

void apply_setting(Settings& settings, std::optional<Colour> colour, std::string_view name,
                   std::string_view value, Audience audience) {
    const Setting& setting = find_setting(name);
    // The terminal has one look, whichever colour is named.
    if (colour && setting.scope == Scope::engine)
        return apply_setting(settings[*colour], name, value, audience);
    Settings changed = settings;
    apply_setting(changed.black, name, value, audience);
    if (setting.share != nullptr) {
        setting.share(changed.black, changed.white);
        note_audience(changed.white, setting, audience);
    } else {
        apply_setting(changed.white, name, value, audience);
    }
    settings = std::move(changed);
}

PlayerSettings as_adviser(const PlayerSettings& player) {
    if (player.opponent_only == 0) return player;
    PlayerSettings adviser = player;
    for (const Setting& setting : all_settings) {
        if ((player.opponent_only & row_bits({setting.name})) != 0) setting.parse(adviser, setting.show({}));
    }
    // The user's own book is still the file that they named, and pointy's weights are of no use to master.
    if (adviser.book.is_on) adviser.book = {.file = player.book.file, .contents = player.book.contents};
    if (player.strategy.name == "pointy" && adviser.strategy.name != "pointy")
        parse_weights(adviser, "embedded");
    adviser.opponent_only = 0;
    return adviser;
}

std::uint64_t seed_or_entropy(std::optional<std::uint64_t> seed) {
    return seed ? *seed : std::random_device{}();
}

}  // namespace outflank
