#include "protocol/session/settings.hpp"

#include <array>
#include <random>

#include "engine/base/error.hpp"
#include "engine/base/parallel.hpp"
#include "engine/eval/weights.hpp"
#include "engine/strategy/registry.hpp"

namespace outflank {
namespace {

constexpr int largest_hash = 131'072;
constexpr double longest_move_time = 1e7;
constexpr std::int64_t most_nodes = 1'000'000'000'000'000'000;

/// Whether `value` is the first of two words, and not the second.
bool is_first_of(std::string_view value, std::string_view first, std::string_view second) {
    const std::string word = lower_case(value);
    if (word != first && word != second) throw Error("{} is not {} or {}", excerpt(value), first, second);
    return word == first;
}

bool parse_switch(std::string_view value) {
    const std::string word = lower_case(value);
    return word == "true" || word == "1" ||
           (word != "false" && word != "0" && is_first_of(value, "on", "off"));
}

std::string show_switch(bool on) {
    return on ? "on" : "off";
}

/// No value if the text is the word `unset`.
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

void parse_weights(PlayerSettings& settings, std::string_view value) {
    const bool embedded = lower_case(value) == "embedded";
    settings.strategy.weights = embedded ? nullptr : std::make_shared<const Weights>(load_weights(value));
    // The full path, so that saved settings work from any folder.
    settings.weights_file = embedded ? "" : std::filesystem::absolute(value).string();
}

using Own = PlayerSettings;
using Text = std::string_view;

constexpr auto all_settings = std::to_array<Setting>({
    {"strategy", "NAME", "What chooses the moves.",
     [](Own& s, Text v) { s.strategy.name = find_strategy(v).name; },
     [](const Own& s) { return s.strategy.name; }},
    {"depth", "1..60|none", "The most plies to look ahead.",
     [](Own& s, Text v) {
         s.limits.depth = parse_unless("none", v, [&] { return parse_int(v, 1, greatest_depth); });
     },
     [](const Own& s) { return show_unless("none", s.limits.depth); }},
    {"move-time", "SECONDS|none", "The most time for a move.",
     [](Own& s, Text v) {
         s.limits.move_time =
             parse_unless("none", v, [&] { return Seconds(parse_real(v, 0.001, longest_move_time)); });
     },
     [](const Own& s) {
         return s.limits.move_time ? fmt::format("{}", s.limits.move_time->count()) : "none";
     }},
    {"nodes", "N|none", "The most positions to visit for a move.",
     [](Own& s, Text v) {
         s.limits.nodes = parse_unless(
             "none", v, [&] { return static_cast<std::uint64_t>(parse_int64(v, 1, most_nodes)); });
     },
     [](const Own& s) { return show_unless("none", s.limits.nodes); }},
    {"exact-empties", "0..64|auto", "Solve exactly from this many empty squares.",
     [](Own& s, Text v) { s.limits.exact_empties = parse_empties(v); },
     [](const Own& s) { return show_unless("auto", s.limits.exact_empties); }},
    {"wld-empties", "0..64|auto", "Solve for win, loss or draw from this many empty squares.",
     [](Own& s, Text v) { s.limits.wld_empties = parse_empties(v); },
     [](const Own& s) { return show_unless("auto", s.limits.wld_empties); }},
    {"move-order", "scan|weights",
     "Classic strategies: try moves from a1 to h8, or the heaviest square first.",
     [](Own& s, Text v) {
         s.strategy.move_order = is_first_of(v, "scan", "weights") ? MoveOrder::scan : MoveOrder::weights;
     },
     [](const Own& s) { return std::string(s.strategy.move_order == MoveOrder::scan ? "scan" : "weights"); }},
    {"threads", "1..1024", "Search threads.",
     [](Own& s, Text v) { s.strategy.threads = parse_int(v, 1, most_threads); },
     [](const Own& s) { return std::to_string(s.strategy.threads); }},
    {"hash", "1..131072", "The size of the transposition table, in MiB.",
     [](Own& s, Text v) { s.strategy.hash_mebibytes = parse_int(v, 1, largest_hash); },
     [](const Own& s) { return std::to_string(s.strategy.hash_mebibytes); }},
    {"book", "on|off", "Whether the bots play from their book of named openings.",
     [](Own& s, Text v) { s.strategy.use_book = parse_switch(v); },
     [](const Own& s) { return show_switch(s.strategy.use_book); }},
    {"weights", "FILE|embedded", "The evaluation of master or pointy.", parse_weights,
     [](const Own& s) { return s.weights_file.empty() ? "embedded" : s.weights_file; }},
    {"seed", "N|none", "The random seed. Without one, every run differs.",
     [](Own& s, Text v) { s.seed = parse_unless("none", v, [&] { return parse_seed(v); }); },
     [](const Own& s) { return show_unless("none", s.seed); }},
    {"ponder", "on|off", "Think on the opponent's time.", [](Own& s, Text v) { s.ponder = parse_switch(v); },
     [](const Own& s) { return show_switch(s.ponder); }},
});

}  // namespace

std::span<const Setting> setting_table() {
    return all_settings;
}

const Setting& find_setting(std::string_view name) {
    for (const Setting& setting : all_settings) {
        if (setting.name == lower_case(name)) return setting;
    }
    throw Error("unknown setting {}", excerpt(name));
}

void apply_setting(PlayerSettings& settings, std::string_view name, std::string_view value) {
    const Setting& setting = find_setting(name);
    if (value.empty()) throw Error("{}: give a value ({})", setting.name, setting.values);
    at_place(setting.name, [&] { setting.parse(settings, value); });
}

void apply_setting(Settings& settings, std::optional<Colour> colour, std::string_view name,
                   std::string_view value) {
    Settings changed = settings;
    for (const Colour each : both_colours) {
        if (colour.value_or(each) == each) apply_setting(changed[each], name, value);
    }
    // Two colours with one file share one copy of it, and so one search.
    if (!colour && find_setting(name).name == "weights")
        changed.white.strategy.weights = changed.black.strategy.weights;
    settings = std::move(changed);
}

std::uint64_t seed_or_entropy(std::optional<std::uint64_t> seed) {
    return seed ? *seed : std::random_device{}();
}

}  // namespace outflank
