#include "tools/cli/command_line.hpp"

#include <algorithm>
#include <sstream>

#include <boost/program_options.hpp>

#include "engine/base/parallel.hpp"
#include "engine/base/text.hpp"
#include "engine/base/values.hpp"
#include "engine/platform/files.hpp"

namespace outflank {
namespace {

namespace po = boost::program_options;

constexpr unsigned help_width = 100;

Option help_option() {
    return {.name = "help", .value = "", .help = "Show this help.", .letter = 'h'};
}

void declare(po::options_description& options, const Option& option) {
    const std::string names = option.letter == 0 ? option.name : option.name + ',' + option.letter;
    if (option.value.empty()) {
        options.add_options()(names.c_str(), option.help.c_str());
    } else {
        options.add_options()(names.c_str(), po::value<std::string>()->value_name(option.value),
                              option.help.c_str());
    }
}

/// A board or a negative number starts with a dash, like an option. Joined to its option, it is safe.
Arguments join_values(const Syntax& syntax, const Arguments& arguments) {
    Arguments joined;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        joined.push_back(arguments[i]);
        const auto option = std::ranges::find_if(
            syntax.options, [&](const Option& each) { return "--" + each.name == arguments[i]; });
        if (option == syntax.options.end() || option->value.empty()) continue;
        const std::string next = i + 1 < arguments.size() ? arguments[i + 1] : "";
        if (!option->when_bare.empty() && (next.empty() || next.starts_with("--"))) {
            joined.back() += '=' + option->when_bare;
        } else if (!next.empty()) {
            joined.back() += '=' + arguments[++i];
        }
    }
    return joined;
}

std::vector<po::option> parse_options(const po::options_description& options, const Arguments& arguments) {
    // An abbreviation that works today could clash with an option of a later release.
    constexpr int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    try {
        return po::command_line_parser(arguments).options(options).style(style).run().options;
    } catch (const po::error& error) {
        throw UsageError("{}", error.what());
    }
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
    for (const po::option& option : parse_options(known, join_values(syntax, arguments))) {
        std::vector<std::string>& values = option.string_key.empty() ? operands_ : values_[option.string_key];
        values.insert(values.end(), option.value.begin(), option.value.end());
    }
    if (has("help")) throw HelpRequest{syntax};
    for (const Option& option : syntax.options) {
        if (option.is_unused && has(option.name))
            throw UsageError("--{}: this command does not use that setting", option.name);
        if (!option.repeats && all(option.name).size() > 1)
            throw UsageError("--{} is given twice", option.name);
    }
    if (syntax.most_operands >= 0 && std::ssize(operands_) > syntax.most_operands) {
        throw UsageError("unexpected argument {}",
                         excerpt(operands_[static_cast<std::size_t>(syntax.most_operands)]));
    }
    check_stdout_is_no_input(syntax, *this);
}

std::vector<std::string> CommandLine::all(const std::string& name) const {
    return has(name) ? values_.at(name) : std::vector<std::string>{};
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
    for (const Step& step : steps) {
        if (!arguments.empty() && arguments.front() == step.name)
            return step.run({arguments.begin() + 1, arguments.end()});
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

}  // namespace outflank
