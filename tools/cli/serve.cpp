#include "engine/records/line_reader.hpp"
#include "protocol/server/gate.hpp"
#include "protocol/server/server.hpp"
#include "protocol/transport/console.hpp"
#include "protocol/transport/interrupt.hpp"
#include "tools/cli/setting_flags.hpp"
#include "tools/cli/subcommands.hpp"

namespace outflank::cli {
namespace {

ServerOptions server_options(const CommandLine& line) {
    ServerOptions options;
    const auto read_count = [&](const std::string& name, std::size_t& count) {
        if (const auto given = line.integer(name, 1, 1'000'000)) count = static_cast<std::size_t>(*given);
    };
    const auto read_time = [&](const std::string& name, Seconds& time) {
        if (const auto given = line.real(name, 0.001, 1e6)) time = Seconds(*given);
    };
    options.host = line.text("host").value_or(options.host);
    options.port = line.integer("port", 0, UINT16_MAX).value_or(options.port);
    read_count("max-queue", options.most_waiting);
    read_count("max-connections", options.most_connections);
    read_time("max-time", options.most_time);
    read_time("timeout", options.client_timeout);
    options.allowed_hosts = line.all("allow-host");
    for (const std::string& origin : line.all("allow-origin")) {
        try {
            options.allowed_origins.push_back(parse_origin(origin));
        } catch (const Error& error) {
            throw UsageError("--allow-origin: {}", error.what());
        }
    }
    if (const std::optional<std::string> file = line.text("token-file")) {
        const std::string text = read_text(*file);
        options.token = at_place(*file, [&] { return parse_token(text); });
    }
    return options;
}

}  // namespace

int serve(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank serve [OPTIONS]",
         .description = "Answers JSON requests over HTTP and WebSocket, one on each core or --threads at a "
                        "time. The settings\n"
                        "are each request's defaults. /openapi.json has the routes. SIGTERM answers what is "
                        "running, and exits.",
         .example = "outflank serve --port 8064 --max-time 5",
         .options = with_all_setting_flags(
             {{"host", "ADDRESS", "Where to listen (default 127.0.0.1). Any but loopback needs a token."},
              {"port", "N", "The port (default 8064). 0 takes a free one."},
              {"token-file", "FILE", "Callers must send this file's word as a bearer token."},
              {"allow-origin", "ORIGIN", "Let the web pages of this origin call. It may be repeated.", true},
              {"allow-host", "NAME", "On loopback, also answer to this name, as a proxy may send it.", true},
              {"max-time", "SECONDS", "Cut any search short after so long (default 30)."},
              {"max-queue", "N", "The most requests that wait for a worker (default 1024)."},
              {"max-connections", "N", "The most clients at once (default 512)."},
              {"timeout", "SECONDS", "A client's time to send a request or take a reply (default 10)."}},
             Use::serve)},
        arguments);
    ServerOptions options = server_options(line);
    Server server(with_every_core(user_settings(line, Use::serve)), user_files(line), std::move(options));
    const InterruptWatch watch([&] { server.stop(); });
    print_line(fmt::format("listening on {}", server.url()));
    server.run();
    return 0;
}

}  // namespace outflank::cli
