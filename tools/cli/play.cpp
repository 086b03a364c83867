#include "tools/cli/setting_flags.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/terminal/keyboard.hpp"
#include "tools/terminal/terminal_game.hpp"

namespace outflank::cli {

int play(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank play [OPTIONS]",
         .description =
             "A game in the terminal. Type a move such as f5, or 'help'. Hints are at full strength,\n"
             "unless you set your own colour's player. The last game is kept, and 'resume' goes on with it.\n"
             "For a first game, try --level 0 --coach on, and type 'rules'.",
         .example = "outflank play --level 3 --human white",
         .options = with_all_setting_flags(
             {{"position", "P|balanced", "Start from a board, a transcript or an even opening."}},
             Use::play)},
        arguments);
    Workspace workspace = user_workspace(line, Use::play);
    if (line.has("position")) at_place("--position", [&] { workspace.set_up(line.required("position")); });
    const Keyboard keyboard = Keyboard::of_standard_input();
    auto owned =
        std::make_unique<TerminalGame>(workspace, write_output, keyboard.prompt,
                                       Display::of_standard_output(), config_folder() / "last-game.pgn");
    const TerminalGame& game = *owned;
    run_command_loop(keyboard.lines, {.choose_dialect = [&](std::string_view) { return std::move(owned); },
                                      .on_input = [](std::string_view) {},
                                      .on_idle = [&](const std::stop_token& stop) { game.tick(stop); },
                                      .first_line = "begin",
                                      .ends_with_output = true});
    print_line("");
    return 0;
}

}  // namespace outflank::cli
