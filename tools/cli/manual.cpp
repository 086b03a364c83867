#include <algorithm>
#include <set>

#include "protocol/commands/commands.hpp"
#include "protocol/report/report.hpp"
#include "tools/cli/input_output.hpp"
#include "tools/cli/subcommands.hpp"

namespace outflank::cli {
namespace {

struct Topic {
    Arguments path;  ///< These words lead to it, such as `train fit`. The engine's own has none.
    HelpRequest help;
};

void gather_topics(const Arguments& path, std::vector<Topic>& topics) {
    const auto then = [&](const std::string& word) {
        Arguments longer = path;
        longer.push_back(word);
        return longer;
    };
    try {
        dispatch(then("--help"));
    } catch (const HelpRequest& help) {
        topics.push_back({path, help});
        for (const std::string& step : help.steps) gather_topics(then(step), topics);
    }
}

std::string roff_character(char c) {
    switch (c) {
        case '\\': return "\\e";
        case '-': return "\\-";
        case '\'': return "\\(aq";
        default: return {c};
    }
}

std::string as_roff(std::string_view text) {
    std::string roff;
    for (const std::string_view line : split(text, '\n')) {
        // An indented line is an item of a list.
        if (line.starts_with(' ')) roff += ".br\n";
        roff += line.empty() ? ".PP" : "\\&";
        for (const char c : line) roff += roff_character(c);
        roff += '\n';
    }
    return roff;
}

std::string roff_item(std::string_view term, std::string_view meaning) {
    return fmt::format(".TP\n.B\n{}{}", as_roff(trim(term)), as_roff(meaning));
}

/// An option that is in `described` already is only named.
std::string roff_topic(const Syntax& syntax, std::set<std::string>& described) {
    std::string roff;
    for (const std::string_view form : split(syntax.usage, '\n')) roff += ".br\n.B\n" + as_roff(trim(form));
    roff += ".PP\n" + as_roff(syntax.description);
    std::vector<std::string> repeated;
    for (const Option& option : syntax.options) {
        if (option.help.empty()) continue;
        if (described.insert(option.name + option.help).second) {
            const std::string letter = option.letter == 0 ? "" : fmt::format("-{}, ", option.letter);
            roff += roff_item(fmt::format("{}--{} {}", letter, option.name, option.value), option.help);
        } else {
            repeated.push_back("--" + option.name);
        }
    }
    if (!repeated.empty()) roff += ".PP\n" + as_roff(fmt::format("As above: {}.", join(repeated, ", ")));
    return roff + ".PP\nExample:\n.RS\n.nf\n" + as_roff(syntax.example) + ".fi\n.RE\n";
}

std::string manual_page(const std::vector<Topic>& topics) {
    std::string page = fmt::format(
        ".TH OUTFLANK 6 \"\" \"Outflank {}\"\n.ad l\n.nh\n.SH NAME\n"
        "outflank \\- an Othello engine that speaks NBoard and GTP\n",
        program_version());
    std::set<std::string> described;
    for (const auto& [path, help] : topics) {
        page += fmt::format(".SH {}\n", path.empty() ? "SYNOPSIS" : upper_case(join(path, " ")));
        page += roff_topic(help.syntax, described);
    }
    page += ".SH GTP COMMANDS\n";
    for (const commands::Command& command : commands::all_commands())
        page += roff_item(commands::usage_of(command), command.help);
    return page + ".SH FILES\n" +
           roff_item("$XDG_CONFIG_HOME/outflank/config.ini",
                     "The settings. The folder is ~/.config/outflank by default.") +
           roff_item("$XDG_CONFIG_HOME/outflank/own.book", "Your own opening book.") +
           roff_item("$XDG_CONFIG_HOME/outflank/last-game.pgn", "Your last game in the terminal.") +
           roff_item("$XDG_DATA_HOME/outflank/games.db",
                     "The database of games. The folder is ~/.local/share/outflank by default.") +
           ".SH EXIT STATUS\n0 when done, 1 for bad input or a failed check, 2 for bad usage, 130 if "
           "interrupted.\n";
}

/// The words that an option's value can be, other than numbers and files.
std::vector<std::string> choices_of(const Option& option) {
    std::vector<std::string> choices;
    if (option.choices != nullptr) choices = option.choices();
    for (const std::string_view word : split(option.value, '|')) {
        if (!word.empty() && std::ranges::all_of(word, [](char c) { return c >= 'a' && c <= 'z'; }))
            choices.emplace_back(word);
    }
    return choices;
}

std::string bash_case(const Topic& topic) {
    std::string flags = "--help";
    std::string values;
    for (const Option& option : topic.help.syntax.options) {
        if (option.help.empty()) continue;
        flags += " --" + option.name;
        if (!option.value.empty())
            values +=
                fmt::format("        --{}) words='{}' ;;\n", option.name, join(choices_of(option), " "));
    }
    return fmt::format(R"(    '{}'*)
        ((COMP_CWORD == {})) && words='{}'
        [[ $2 == -* ]] && words='{}'
        case $3 in
{}        esac ;;
)",
                       join(topic.path, " ") + (topic.path.empty() ? "" : " "), topic.path.size() + 1,
                       join(topic.help.steps, " "), flags, values);
}

std::string bash_completion(const std::vector<Topic>& topics) {
    std::string cases;
    // A step must be tried before its subcommand.
    for (const Topic& topic : topics) cases.insert(0, bash_case(topic));
    return fmt::format(R"sh(# Completion for bash, from `outflank manual --completion`.
_outflank() {{
    local words=''
    case "${{COMP_WORDS[*]:1:COMP_CWORD-1}} " in
{}    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _outflank outflank
)sh",
                       cases);
}

}  // namespace

int manual(const Arguments& arguments) {
    const CommandLine line({.usage = "outflank manual [--completion] [--out FILE]",
                            .description = "Writes the manual page, as roff.",
                            .example = "outflank manual | man -l -",
                            .options = {{"completion", "", "Write the completion script for bash instead."},
                                        {"out", "FILE", "Where it goes (default: stdout)."},
                                        force_option()}},
                           arguments);
    if (!line.has("force"))
        check_holds_no_data(line.text("out").value_or("-"), {".TH OUTFLANK", "# Completion"});
    std::vector<Topic> topics;
    gather_topics({}, topics);
    save_output(line.text("out").value_or("-"),
                line.has("completion") ? bash_completion(topics) : manual_page(topics));
    return 0;
}

}  // namespace outflank::cli
