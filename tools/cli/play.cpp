#include "protocol/transport/command_loop.hpp"
#include "tools/cli/setting_flags.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/terminal/terminal_game.hpp"

namespace outflank::cli {

int play(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank play [OPTIONS]",
         .description = "A game in the terminal. Type a move such as f5, or 'help'. A hint comes from the "
                        "strategy of\nyour own colour.",
         .example = "outflank play --level 3 --human white",
         .options = with_all_setting_flags(
             {{"position", "P|balanced", "Start from a board, a transcript or an even opening."}},
             Scope::play)},
        arguments);
    Session session = user_session(line, Scope::play);
    if (line.has("position")) at_place("--position", [&] { session.set_up(line.required("position")); });
    auto owned = std::make_unique<TerminalGame>(session, write_output, Display::of_standard_output());
    const TerminalGame& game = *owned;
    run_command_loop(File::standard_input(),
                     {.choose_dialect = [&](std::string_view) { return std::move(owned); },
                      .on_input = [](std::string_view) {},
                      .on_idle = [&](const std::stop_token& stop) { game.tick(stop); },
                      .first_line = "begin"});
    print_line("");
    return 0;
}

}  // namespace outflank::cli
