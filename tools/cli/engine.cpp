#include <algorithm>
#include <array>
#include <memory>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/eval/weights.hpp"
#include "engine/search/kernel_set.hpp"
#include "protocol/cassio/cassio.hpp"
#include "protocol/gtp/gtp.hpp"
#include "protocol/json/json_dialect.hpp"
#include "protocol/nboard/nboard.hpp"
#include "protocol/report/report.hpp"
#include "protocol/transport/command_loop.hpp"
#include "protocol/transport/console.hpp"
#include "protocol/xboard/xboard.hpp"
#include "tools/cli/dialogue_log.hpp"
#include "tools/cli/setting_flags.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/terminal/keyboard.hpp"

namespace outflank::cli {
namespace {

struct KnownDialect {
    std::string_view name;
    bool (*opens_with)(std::string_view first_word);  ///< The word is in lower case.
    std::unique_ptr<Dialect> (*make)(Workspace& workspace, const Output& output);
};

template <class Kind>
std::unique_ptr<Dialect> make_dialect(Workspace& workspace, const Output& output) {
    return std::make_unique<Kind>(workspace, output);
}

/// GTP takes any first line, so it comes last.
constexpr auto known_dialects = std::to_array<KnownDialect>({
    {"nboard", [](std::string_view word) { return word == "nboard"; }, make_dialect<NBoardDialect>},
    {"xboard", [](std::string_view word) { return word == "xboard" || word == "protover"; },
     make_dialect<XBoardDialect>},
    {"cassio", [](std::string_view word) { return word == "engine-protocol"; }, make_dialect<CassioDialect>},
    {"json", [](std::string_view word) { return word.starts_with('{'); },
     [](Workspace& workspace, const Output& output) -> std::unique_ptr<Dialect> {
         return std::make_unique<JsonDialect>(workspace.settings(), workspace.files(), output);
     }},
    {"gtp", [](std::string_view) { return true; }, make_dialect<GtpDialect>},
});

KnownDialect dialect_named(std::string_view name) {
    for (const KnownDialect& known : known_dialects) {
        if (known.name == lower_case(name)) return known;
    }
    throw Error("{} is not one of gtp, nboard, xboard, cassio and json", excerpt(name));
}

KnownDialect dialect_opening_with(std::string_view line) {
    const std::string word = lower_case(take_word(line));
    return *std::ranges::find_if(known_dialects,
                                 [&](const KnownDialect& known) { return known.opens_with(word); });
}

/// Hosts that were made for Edax start an engine with its arguments, such as `-xboard -n 1`.
Arguments from_edax_arguments(const Arguments& arguments) {
    const auto names_host = [](const std::string& word) { return word == "-xboard" || word == "-cassio"; };
    if (std::ranges::none_of(arguments, names_host)) return arguments;
    Arguments own;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (names_host(arguments[i])) {
            own.push_back(fmt::format("--protocol={}", arguments[i].substr(1)));
        } else if (arguments[i] == "option-file") {
            // OthelloTk adds this if its user has a file of Edax's options, which mean nothing here.
            ++i;
        } else {
            own.push_back(arguments[i] == "-n" ? "--threads" : arguments[i]);
        }
    }
    return own;
}

std::string version_text() {
    return fmt::format("Outflank {} ({}; weights: master {}, pointy {})", program_version(),
                       chosen_kernels().name, weights_name(embedded_weights_file(Model::network)),
                       weights_name(embedded_weights_file(Model::pointy)));
}

}  // namespace

int engine(const Arguments& arguments, const std::string& overview) {
    const CommandLine line(
        {.usage = "outflank [OPTIONS]\n       outflank SUBCOMMAND [--help]",
         .description =
             "An Othello engine on stdin and stdout. The first line selects the protocol: 'nboard 2',\n"
             "'xboard', Cassio's 'ENGINE-PROTOCOL', or '{' for JSON requests. Anything else is GTP,\n"
             "where 'help' lists the commands.\n\nSubcommands:" +
             overview,
         .example = R"(printf 'play black f5\ngenmove white\n' | outflank --depth 12)",
         .options = with_all_setting_flags(
             {{"protocol", "gtp|nboard|xboard|cassio|json", "Do not go by the first line."},
              {"log", "FILE", "Add the dialogue to this file."},
              {"version", "", "Show the version, the vector path and the weights."}})},
        from_edax_arguments(arguments));
    if (line.has("version")) {
        print_line(version_text());
        return 0;
    }
    const std::optional<KnownDialect> named = line.parsed("protocol", dialect_named);
    Workspace workspace = user_workspace(line);
    DialogueLog log(line.text("log"), files_read(line, workspace.settings(), "-"));
    const Output output = [&](std::string_view lines) {
        log.record('<', lines);
        write_output(lines);
    };
    if (arguments.empty() && standard_input_is_terminal()) {
        print_diagnostic(
            fmt::format("Outflank {}, an Othello engine. It is waiting for GTP commands.\n"
                        "Type 'help' to list them, or run 'outflank play' for a game.",
                        program_version()));
    }
    const auto choose_dialect = [&](std::string_view first_line) {
        return named.value_or(dialect_opening_with(first_line)).make(workspace, output);
    };
    run_command_loop(lines_of_file(File::standard_input()),
                     {.choose_dialect = choose_dialect,
                      .on_input = [&](std::string_view text) { log.record('>', text); },
                      .on_idle =
                          [&](const std::stop_token& stop) {
                              workspace.session().ponder(workspace.settings().players, stop);
                          },
                      .is_dialect_known = named.has_value(),
                      .ends_with_output = true});
    return 0;
}

}  // namespace outflank::cli
