#include "tools/cli/evolve_parameters.hpp"

#include <array>

#include "engine/base/values.hpp"
#include "engine/formula/formula_text.hpp"
#include "engine/records/line_reader.hpp"
#include "engine/strategy/registry.hpp"
#include "protocol/settings/ini.hpp"
#include "tools/match/player_spec.hpp"

namespace outflank::cli {
namespace {

constexpr int parameters_version = 1;
constexpr int most_trial_games = 10'000'000;

struct Parameter {
    std::string_view name;
    std::string_view values;
    std::string_view usual;
    std::string_view help;
    void (*parse)(EvolutionParameters& parameters, std::string_view value);
};

void add_opponent(EvolutionParameters& parameters, std::string_view text) {
    const PlayerSpec player = parse_player(text, {});
    if (player.program) throw Error("an outside engine cannot be an opponent");
    parameters.trial.opponents.push_back(
        {.player = player.settings,
         .resources = {player.resources.threads, player.resources.hash_mebibytes}});
}

/// Only flags are checked, because the INI file of a stored run must still open.
void check_opponent_flag(std::string_view text) {
    const PlayerSpec player = parse_player(text, {});
    const Player& own = player.settings;
    if (player.time_control || !own.book.file.empty() || own.book_randomness || own.contempt != 0 ||
        own.practice.repertoire || own.practice.imitated)
        throw Error("opponent: it plays without a clock, a book, a repertoire or a database");
}

auto parse_terminal_set(std::string_view value) {
    return at_place("give general, lookahead, domain or a list",
                    [&] { return parse_terminals(lower_case(value)); });
}

std::optional<Colour> parse_sides(std::string_view value) {
    if (value != "both" && !to_colour(value)) throw Error("{} is not black, white or both", excerpt(value));
    return to_colour(value);
}

using Run = EvolutionParameters;
using Word = std::string_view;

constexpr auto all_parameters = std::to_array<Parameter>({
    {"terminals", "SET|LIST", "general", "general, lookahead, domain, or a list such as x,y,10",
     [](Run& r, Word v) { r.breeding.terminals = parse_terminal_set(v); }},
    {"opponent", "PLAYER", "random", "As in a match, but without a book. Give several for a mix",
     add_opponent},
    {"population", "N", "1500", "Formulas in a generation",
     [](Run& r, Word v) { r.breeding.population = parse_int(v, 2, 100'000); }},
    {"generations", "N", "24", "Generations, the first included",
     [](Run& r, Word v) { r.generations = parse_int(v, 1, 100'000); }},
    {"games", "N", "150", "Games for one fitness",
     [](Run& r, Word v) { r.trial.games = parse_int(v, 1, most_trial_games); }},
    {"colour", "black|white|both", "both", "The formula's side",
     [](Run& r, Word v) { r.trial.colour = parse_sides(v); }},
    {"random-plies", "N", "0", "Random moves that start each game",
     [](Run& r, Word v) { r.trial.random_plies = parse_int(v, 0, 59); }},
    {"complexity-affects-fitness", "on|off", "on", "Add the number of nodes to the fitness",
     [](Run& r, Word v) { r.complexity_affects_fitness = parse_switch(v); }},
    {"selection", "tournament|proportional", "tournament", "How parents are chosen",
     [](Run& r, Word v) {
         r.breeding.selection =
             is_first_of(v, "tournament", "proportional") ? Selection::tournament : Selection::proportional;
     }},
    {"tournament-size", "N", "7", "Formulas in a tournament",
     [](Run& r, Word v) { r.breeding.tournament_size = parse_int(v, 1, 1000); }},
    {"elite", "N", "8", "The best that go on unchanged, up to half",
     [](Run& r, Word v) { r.breeding.elite = parse_int(v, 0, 100'000); }},
    {"crossover", "0..1", "0.9", "The probability of two parents",
     [](Run& r, Word v) { r.breeding.crossover = parse_real(v, 0, 1); }},
    {"mutation", "0..1", "0.2", "The probability of a random change",
     [](Run& r, Word v) { r.breeding.mutation = parse_real(v, 0, 1); }},
    {"creation-depth", "N", "6", "The depth of the first trees",
     [](Run& r, Word v) { r.breeding.creation_depth = parse_int(v, 2, 12); }},
    {"max-depth", "N", "17", "The greatest depth of a tree",
     [](Run& r, Word v) { r.breeding.most_depth = parse_int(v, 2, most_formula_depth); }},
    {"max-nodes", "N", "200", "The most nodes in a tree",
     [](Run& r, Word v) { r.breeding.most_nodes = parse_int(v, 3, most_formula_nodes); }},
    {"judging-games", "N", "10000", "Fresh games for the winner",
     [](Run& r, Word v) { r.judging_games = parse_int(v, 1, most_trial_games); }},
    {"seed", "N", "1", "Random seed", [](Run& r, Word v) { r.seed = parse_seed(v); }},
});

}  // namespace

EvolveParameters::EvolveParameters() {
    for (const Parameter& parameter : all_parameters)
        set(std::string(parameter.name), {std::string(parameter.usual)});
}

std::vector<Option> EvolveParameters::options() {
    std::vector<Option> options;
    options.reserve(all_parameters.size());
    for (const Parameter& each : all_parameters) {
        options.push_back({std::string(each.name), std::string(each.values),
                           fmt::format("{} (default {}).", each.help, each.usual), each.name == "opponent"});
        if (each.name == "opponent") options.back().choices = strategy_names;
    }
    return options;
}

void EvolveParameters::set(const std::string& name, const std::vector<std::string>& texts) {
    const auto* const parameter = std::ranges::find(all_parameters, name, &Parameter::name);
    if (parameter == all_parameters.end()) throw Error("unknown parameter {}", excerpt(name));
    if (name == "opponent") values_.trial.opponents.clear();
    if (name != "opponent" && texts.size() > 1) throw Error("{} is given twice", name);
    for (const std::string& text : texts) at_place(name, [&] { parameter->parse(values_, text); });
    texts_[name] = texts;
}

void EvolveParameters::read_file(const std::filesystem::path& path) {
    const std::string text = read_text(path);
    at_place(path.string(), [&] {
        std::map<std::string, std::vector<std::string>> given;
        for (const Assignment& each : read_ini(text, parameters_version)) {
            const std::string name =
                each.key.starts_with("evolve.") ? each.key.substr(each.key.find('.') + 1) : each.key;
            given[name].push_back(each.value);
            at_place(fmt::format("line {}", each.line), [&] { set(name, given[name]); });
        }
    });
}

void EvolveParameters::read_flags(const CommandLine& line) {
    for (const Option& option : options()) {
        try {
            if (line.has(option.name)) set(option.name, line.all(option.name));
            if (option.name == "opponent") std::ranges::for_each(line.all("opponent"), check_opponent_flag);
        } catch (const Error& error) {
            throw UsageError("--{}", error.what());
        }
    }
}

std::string EvolveParameters::as_ini() const {
    std::string text = fmt::format("version = {}\n", parameters_version);
    for (const char* name : {"generations", "judging-games"})
        text += fmt::format("{} = {}\n", name, texts_.at(name).front());
    for (const auto& [name, value] : fixed_during_run()) text += fmt::format("{} = {}\n", name, value);
    return text;
}

std::vector<Fingerprint::Field> EvolveParameters::fixed_during_run() const {
    std::vector<Fingerprint::Field> fields;
    for (const auto& [name, values] : texts_) {
        if (name == "generations" || name == "judging-games") continue;
        for (const std::string& value : values) fields.push_back({name, value});
    }
    return fields;
}

}  // namespace outflank::cli
