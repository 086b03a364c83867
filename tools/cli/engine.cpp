#include <mutex>

#include "engine/eval/weights.hpp"
#include "protocol/gtp/gtp.hpp"
#include "protocol/json/json_dialect.hpp"
#include "protocol/nboard/nboard.hpp"
#include "protocol/report/report.hpp"
#include "protocol/transport/command_loop.hpp"
#include "protocol/transport/console.hpp"
#include "tools/cli/setting_flags.hpp"
#include "tools/cli/subcommands.hpp"

namespace outflank::cli {
namespace {

/// Records the dialogue: `>` for what comes in, `<` for what goes out.
class DialogueLog {
public:
    explicit DialogueLog(const std::optional<std::string>& path) {
        if (path) file_.emplace(*path, File::Mode::append);
    }

    void record(char direction, std::string_view lines) {
        const std::scoped_lock lock(mutex_);
        if (!file_) return;
        if (lines.ends_with('\n')) lines.remove_suffix(1);
        std::string text;
        for (const std::string_view line : split(lines, '\n'))
            text += fmt::format("{} {}\n", direction, line);
        try {
            file_->append(text);
        } catch (const Error& error) {
            // A full disk must not cost the game. The prefix keeps NBoard from parsing the message.
            print_diagnostic("outflank: the log ends here: " + printable(error.what()));
            file_.reset();
        }
    }

private:
    std::mutex mutex_;
    std::optional<File> file_;
};

std::string version_text() {
    return fmt::format("Outflank {} ({}; weights: master {}, pointy {})", program_version(), vector_path,
                       weights_name(embedded_weights_file(Model::network)),
                       weights_name(embedded_weights_file(Model::pointy)));
}

}  // namespace

int engine(const Arguments& arguments, const std::string& overview) {
    const CommandLine line(
        {.usage = "outflank [OPTIONS]\n       outflank SUBCOMMAND [--help]",
         .description = "An Othello engine on stdin and stdout. A first line of 'nboard 2' selects the "
                        "NBoard protocol,\n"
                        "one that starts with '{' JSON requests, and anything else GTP, where 'help' lists "
                        "the commands.\n\nSubcommands:" +
                        overview,
         .example = R"(printf 'play black f5\ngenmove white\n' | outflank --depth 12)",
         .options =
             with_all_setting_flags({{"protocol", "gtp|nboard|json", "Do not go by the first line."},
                                     {"log", "FILE", "Add the dialogue to this file."},
                                     {"version", "", "Show the version, the vector path and the weights."}})},
        arguments);
    if (line.has("version")) {
        print_line(version_text());
        return 0;
    }
    const std::optional<Protocol> protocol = line.parsed("protocol", parse_protocol);
    Session session = user_session(line);
    if (line.has("log")) check_not_an_input(line.required("log"), files_read(line, session.settings(), "-"));
    DialogueLog log(line.text("log"));
    const Output output = [&](std::string_view lines) {
        log.record('<', lines);
        write_output(lines);
    };
    const auto choose_dialect = [&](std::string_view first_line) -> std::unique_ptr<Dialect> {
        if (protocol ? protocol == Protocol::json : trim(first_line).starts_with('{'))
            return std::make_unique<JsonDialect>(session.settings(), FilePolicy::of_user(), output);
        if (protocol ? protocol == Protocol::nboard : lower_case(take_word(first_line)) == "nboard")
            return std::make_unique<NBoardDialect>(session, output);
        return std::make_unique<GtpDialect>(session, output);
    };
    run_command_loop(File::standard_input(),
                     {.choose_dialect = choose_dialect,
                      .on_input = [&](std::string_view text) { log.record('>', text); },
                      .on_idle = [&](const std::stop_token& stop) { session.ponder(stop); }});
    return 0;
}

}  // namespace outflank::cli
