#include "engine/platform/files.hpp"
#include "protocol/report/review_report.hpp"
#include "protocol/transport/console.hpp"
#include "tools/charts/review_picture.hpp"
#include "tools/cli/input_output.hpp"
#include "tools/cli/setting_flags.hpp"
#include "tools/cli/subcommands.hpp"

namespace outflank::cli {

int analyze(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank analyze FILE [OPTIONS]",
         .description = "Rates every move of each game in FILE: its value for its player, the best move with "
                        "its line, and\n"
                        "the discs lost. Without a limit it looks 20 plies ahead.",
         .example = "echo f5d6c3d3c4f4f6f3e6e7 | outflank analyze - --depth 10 --svg game.svg",
         .options = with_all_setting_flags(
             {{"game", "N", "Only this game of the file."},
              split_option(),
              {"json", "", "Print a JSON object for each game."},
              {"svg", "FILE", "Draw each game's numbered board and the graph of its value."}}),
         .most_operands = 1},
        arguments);
    if (line.operands().empty()) throw UsageError("name a file of games, or - for stdin");
    const std::string& path = line.operands().front();
    const std::optional<int> only = line.integer("game", 1, INT32_MAX);
    const bool is_quiet = line.text("svg") == "-";
    Session session = user_session(line);
    check_output(line.text("svg").value_or("-"), files_read(line, session.settings(), path));
    ReviewPicture picture;
    ProgressLine progress;
    std::size_t reviewed = 0;
    const bool all_went_well =
        for_each_game(path, read_options(line), [&](std::size_t number, const Game& game) {
            if (only && number != static_cast<std::size_t>(*only)) return;
            session.new_game(game);
            const GameReview review =
                session
                    .review({},
                            [&](std::size_t plies, double /*value*/) {
                                if (progress.is_due())
                                    progress.show(fmt::format("game {}: {} moves to go", number, plies));
                            })
                    .value();
            progress.clear();
            if (line.has("svg")) picture.add(game, review);
            const char* const gap = reviewed++ > 0 ? "\n" : "";
            if (!is_quiet)
                print_line(line.has("json") ? review_as_json(number, game, review)
                                            : gap + review_as_text(number, game, review));
        });
    if (only && reviewed == 0) throw Error("{}: there is no readable game {}", path, *only);
    if (line.has("svg") && reviewed > 0) save_output(line.required("svg"), picture.document());
    return all_went_well ? 0 : 1;
}

}  // namespace outflank::cli
