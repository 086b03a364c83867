#include "tools/cli/command_line.hpp"

#include <algorithm>
#include <sstream>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "engine/base/parallel.hpp"
#include "engine/base/suggestion.hpp"
#include "engine/base/text.hpp"
#include "engine/base/values.hpp"
#include "engine/platform/files.hpp"
#include "engine/records/board_text.hpp"

namespace outflank {
namespace {

namespace po = boost::program_options;

constexpr unsigned help_width = 100;

Option help_option() {
    return {.name = "help", .value = "", .help = "Show this help.", .letter = 'h'};
}

po::value_semantic* value_of(const Option& option) {
    // As an empty list, a switch may be repeated.
    if (option.value.empty()) return po::value<Arguments>()->zero_tokens();
    if (option.repeats) return po::value<Arguments>()->value_name(option.value);
    auto* const value = po::value<std::string>()->value_name(option.value);
    return option.when_bare.empty() ? value : value->implicit_value(option.when_bare, "");
}

void declare(po::options_description& options, const Option& option) {
    const std::string names = option.letter == 0 ? option.name : option.name + ',' + option.letter;
    options.add_options()(names.c_str(), value_of(option), option.help.c_str());
}

/// Tells the library that a board or a negative number is a value, although it starts with a dash.
std::vector<po::option> take_dashed_value(Arguments& rest) {
    const std::string& word = rest.front();
    const bool is_negative = word.size() > 1 && word[0] == '-' && (is_digit(word[1]) || word[1] == '.');
    const bool is_board = word.size() >= square_count && starts_with_board(word);
    if (!is_negative && !is_board) return {};
    po::option value("", {word});
    value.original_tokens = {word};
    rest.erase(rest.begin());
    return {value};
}

std::string suggest_option(const Syntax& syntax, std::string_view typed) {
    std::vector<std::string> names{"--help"};
    for (const Option& option : syntax.options) {
        if (!option.is_unused) names.push_back("--" + option.name);
    }
    return suggest_name(typed.substr(0, typed.find('=')), names);
}

/// Refuses a slip such as `hint list >> list`. After `> list` the shell has emptied the file, and only the
/// command can tell whether it meant to read it.
void check_stdout_is_no_input(const Syntax& syntax, const CommandLine& line) {
    if (!has_contents(system::path_of(1))) return;
    std::vector<std::filesystem::path> inputs(line.operands().begin(), line.operands().end());
    inputs.emplace_back("-");
    for (const Option& option : syntax.options) {
        const bool may_name_file = option.value.find("FILE") != std::string::npos || option.value == "SOURCE";
        if (!may_name_file || option.name == "log") continue;
        for (const std::string& value : line.all(option.name)) {
            if (!value.starts_with("/dev/")) inputs.emplace_back(value);
        }
    }
    check_not_an_input("-", inputs);
}

}  // namespace

std::string format_help(const Syntax& syntax) {
    po::options_description listed("Options", help_width);
    for (const Option& option : syntax.options) {
        if (!option.help.empty()) declare(listed, option);
    }
    declare(listed, help_option());
    std::ostringstream options;
    options << listed;
    return fmt::format("Usage: {}\n\n{}\n\n{}\nExample:\n  {}\n", syntax.usage, syntax.description,
                       options.str(), syntax.example);
}

CommandLine::CommandLine(const Syntax& syntax, const Arguments& arguments) {
    po::options_description known;
    for (const Option& option : syntax.options) declare(known, option);
    declare(known, help_option());
    // An abbreviation that works today could clash with an option of a later release.
    constexpr int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    try {
        const po::parsed_options parsed = po::command_line_parser(arguments)
                                              .options(known)
                                              .style(style)
                                              .extra_style_parser(take_dashed_value)
                                              .run();
        if (std::ranges::count(parsed.options, "help", &po::option::string_key) > 0)
            throw HelpRequest{syntax};
        po::store(parsed, values_);
        operands_ = po::collect_unrecognized(parsed.options, po::include_positional);
    } catch (const po::unknown_option& error) {
        throw UsageError("{}{}", error.what(), suggest_option(syntax, error.get_option_name()));
    } catch (const po::multiple_occurrences& error) {
        throw UsageError("{} is given twice", error.get_option_name());
    } catch (const po::error& error) {
        throw UsageError("{}", error.what());
    }
    for (const Option& option : syntax.options) {
        if (option.is_unused && has(option.name))
            throw UsageError("--{}: this command does not use that setting", option.name);
    }
    if (syntax.most_operands >= 0 && std::ssize(operands_) > syntax.most_operands) {
        throw UsageError("unexpected argument {}",
                         excerpt(operands_[static_cast<std::size_t>(syntax.most_operands)]));
    }
    check_stdout_is_no_input(syntax, *this);
}

std::vector<std::string> CommandLine::all(const std::string& name) const {
    if (!has(name)) return {};
    const auto* const single = boost::any_cast<std::string>(&values_[name].value());
    return single != nullptr ? Arguments{*single} : values_[name].as<Arguments>();
}

std::optional<std::string> CommandLine::text(const std::string& name) const {
    const std::vector<std::string> values = all(name);
    return values.empty() ? std::nullopt : std::optional(values.back());
}

std::string CommandLine::required(const std::string& name) const {
    const std::optional<std::string> value = text(name);
    if (!value) throw UsageError("--{} is required", name);
    return *value;
}

std::optional<int> CommandLine::integer(const std::string& name, int low, int high) const {
    return parsed(name, [&](std::string_view value) { return parse_int(value, low, high); });
}

std::optional<double> CommandLine::real(const std::string& name, double low, double high) const {
    return parsed(name, [&](std::string_view value) { return parse_real(value, low, high); });
}

int run_step(std::span<const Step> steps, const Arguments& arguments, int (*otherwise)(const Arguments&)) {
    if (!arguments.empty() && !arguments.front().starts_with('-')) {
        const std::string& name = arguments.front();
        Arguments rest(arguments.begin() + 1, arguments.end());
        if (name == "help") {
            rest.emplace_back("--help");
            return run_step(steps, rest, otherwise);
        }
        const auto step = std::ranges::find(steps, name, &Step::name);
        if (step != steps.end()) return step->run(rest);
        throw UsageError("unknown subcommand {}{}", excerpt(name), suggest_name(name, steps, &Step::name));
    }
    try {
        return otherwise(arguments);
    } catch (HelpRequest& help) {
        for (const Step& step : steps) help.steps.emplace_back(step.name);
        throw;
    }
}

Option threads_option() {
    return {"threads", "N", "Threads (default: every core). The result does not depend on it."};
}

Option seed_option() {
    return {"seed", "N", "Random seed (default 1)."};
}

Option force_option() {
    return {"force", "",
            "Replace the output even if games, annotations or book positions in it would be lost."};
}

Replace replace_of(const CommandLine& line) {
    return line.has("force") ? Replace::by_force : Replace::if_nothing_is_lost;
}

int threads_of(const CommandLine& line) {
    return line.integer("threads", 1, most_threads).value_or(core_count());
}

Shard shard_of(const CommandLine& line) {
    return line.parsed("shard", parse_shard).value_or(Shard{});
}

std::uint64_t seed_of(const CommandLine& line) {
    return line.parsed("seed", parse_seed).value_or(1);
}

void check_merge_flags(const CommandLine& line, const Syntax& syntax,
                       std::initializer_list<std::string_view> allowed) {
    for (const Option& option : syntax.options) {
        if (option.name == "merge" || option.name == "no-config" || !line.has(option.name)) continue;
        if (std::ranges::count(allowed, option.name) == 0)
            throw UsageError("--merge does not use --{}", option.name);
    }
}

}  // namespace outflank
