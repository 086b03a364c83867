#include <atomic>
#include <filesystem>
#include <functional>

#include "engine/platform/files.hpp"
#include "engine/records/ggf.hpp"
#include "engine/records/line_reader.hpp"
#include "protocol/ggs/client.hpp"
#include "protocol/transport/console.hpp"
#include "protocol/transport/interrupt.hpp"
#include "protocol/transport/tcp_client.hpp"
#include "tools/cli/dialogue_log.hpp"
#include "tools/cli/setting_flags.hpp"
#include "tools/cli/subcommands.hpp"

namespace outflank::cli {
namespace {

Syntax ggs_syntax() {
    return {
        .usage = "outflank ggs --host HOST --login NAME --password-file FILE [OPTIONS]",
        .description = "Plays on a Generic Game Server, one match at a time, until it is interrupted.",
        .example = "outflank ggs --host localhost --login otto --password-file otto.txt --offer s8r20",
        .options = with_all_setting_flags(
            {{"host", "HOST", "The server. There is no default."},
             {"port", "N", "Its port (5000)."},
             {"login", "NAME", "The account."},
             {"password-file", "FILE", "A file that holds its password and nothing else."},
             {"types", "LIST", "The types of game to accept (8,s8,s8r,8k,8kr)."},
             {"min-time", "M:SS", "The least main time to accept (0:10)."},
             {"max-time", "M:SS", "The most time for a side to accept, with increments (30:00)."},
             {"rated", "yes|no|either", "Whether to play rated games (either)."},
             {.name = "opponent",
              .value = "NAME",
              .help = "Play only this user. It may be repeated.",
              .repeats = true},
             {"open-offers", "", "Also accept offers that are made to anyone."},
             {"offer", "TYPE", "Offer this type of game, such as 8, s8r20 or 8k, whenever free."},
             {"clock", "M:SS[/M:SS[/M:SS]]", "The offer's main time, increment and extension (5:00//2:00)."},
             {"matches", "N", "Leave after so many matches."},
             {"out", "FILE", "Add each game to this GGF file (ggs.ggf)."},
             {"log", "FILE", "Add the dialogue, without the password, to this file."}})};
}

ggs::Terms ggs_terms(const CommandLine& line, const std::string& login) {
    ggs::Terms terms;
    terms.types = line.parsed("types", ggs::parse_types).value_or(terms.types);
    terms.least_time = line.parsed("min-time", ggs::parse_time).value_or(terms.least_time);
    terms.most_time = line.parsed("max-time", ggs::parse_time).value_or(terms.most_time);
    if (terms.least_time > terms.most_time) {
        throw UsageError("--min-time, {}, is above --max-time, {}", format_clock(terms.least_time),
                         format_clock(terms.most_time));
    }
    terms.rated = line.parsed("rated", ggs::parse_rated).value_or(terms.rated);
    for (const std::string& name : line.all("opponent")) {
        if (!ggs::is_plain_name(name) || name == login)
            throw UsageError("--opponent: {} is not the name of another user", excerpt(name));
        terms.opponents.push_back(name);
    }
    terms.takes_open_offers = line.has("open-offers");
    terms.offered_type = line.parsed("offer", ggs::parse_offered_type).value_or("");
    if (line.has("clock") && !line.has("offer")) throw UsageError("--clock needs --offer");
    terms.offered_clock = line.parsed("clock", ggs::parse_offered_clock).value_or(terms.offered_clock);
    return terms;
}

/// No message may quote the file.
std::string read_ggs_password(const std::string& path) {
    const std::string text = read_text(path);
    const std::string_view password = trim(text);
    constexpr std::size_t longest = 256;
    if (password.empty()) throw Error("{}: the file holds no password", path);
    if (password.size() > longest || password.find('\n') != std::string_view::npos)
        throw Error("{}: the file must hold only the password, on one line of up to {} bytes", path, longest);
    return std::string(password);
}

/// A game that cannot be saved goes to stderr, so that it is not lost.
bool save_ggs_game(const std::string& path, const Game& game) {
    const std::string text = write_ggf(game);
    try {
        File file(path, File::Mode::append);
        file.append(text);
        file.flush_to_disk();
        return true;
    } catch (const Error& error) {
        print_diagnostic(fmt::format("outflank: {}. This game was not saved:\n{}", error.what(), trim(text)));
        return false;
    }
}

}  // namespace

int play_on_ggs(const Arguments& arguments) {
    const CommandLine line(ggs_syntax(), arguments);
    const std::string host = line.required("host");
    if (trim(host).empty()) throw UsageError("--host is empty");
    const auto port = static_cast<std::uint16_t>(line.integer("port", 1, 65535).value_or(5000));
    const std::string login = line.parsed("login", ggs::parse_name).value_or(line.required("login"));
    const std::string password_file = line.required("password-file");
    const std::string out = line.text("out").value_or("ggs.ggf");
    if (!lower_case(out).ends_with(".ggf"))
        throw UsageError("--out: games are saved as GGF, so the name must end in .ggf");
    ggs::ClientOptions options{.login = login,
                               .password = "",
                               .terms = ggs_terms(line, login),
                               .matches = line.integer("matches", 1, 1'000'000)};
    Workspace workspace = user_workspace(line);
    options.password = read_ggs_password(password_file);

    std::vector<std::filesystem::path> taken = files_read(line, workspace.settings(), password_file);
    check_output(out, taken);
    if (const auto held = binary_store_in(out)) throw Error("{}: games cannot be added to {}", out, *held);
    if (line.has("log") && real_path(line.required("log")) == real_path(out))
        throw UsageError("--log and --out are the same file");
    taken.emplace_back(out);
    DialogueLog log(line.text("log"), taken);

    TcpClient connection(host, port);
    bool has_saved_all = true;
    const auto save = [&](const Game& game) {
        if (save_ggs_game(out, game)) return;
        has_saved_all = false;
        connection.interrupt();
    };
    ggs::Client client(
        workspace, connection.link(), std::move(options),
        {.report = print_line, .log = std::bind_front(&DialogueLog::record, &log), .save = save});
    std::atomic<bool> is_interrupted = false;
    const InterruptWatch watch([&] {
        is_interrupted = true;
        connection.interrupt();
    });
    connection.run(client);
    if (!has_saved_all) return 1;
    return is_interrupted ? interrupted_status : 0;
}

}  // namespace outflank::cli
