#include <array>

#include "engine/game/orientation.hpp"
#include "protocol/transport/console.hpp"
#include "tools/cli/game_output.hpp"
#include "tools/cli/input_output.hpp"
#include "tools/cli/subcommands.hpp"

namespace outflank::cli {
namespace {

Symmetry parse_rotation(std::string_view degrees) {
    if (degrees == "90") return {.mirror_rows = true, .transpose = true};
    if (degrees == "180") return {.mirror_columns = true, .mirror_rows = true};
    if (degrees == "270") return {.mirror_columns = true, .transpose = true};
    throw Error("{} is not 90, 180 or 270", excerpt(degrees));
}

Symmetry parse_mirror(std::string_view text) {
    const std::string axis = lower_case(text);
    if (axis == "left-right") return {.mirror_columns = true};
    if (axis == "top-bottom") return {.mirror_rows = true};
    if (axis == "a1-h8") return {.transpose = true};
    if (axis == "a8-h1") return {.mirror_columns = true, .mirror_rows = true, .transpose = true};
    throw Error("{} is not left-right, top-bottom, a1-h8 or a8-h1", excerpt(text));
}

}  // namespace

int convert(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank convert FILE... [-o OUT] [--to FORMAT]",
         .description = "Writes the games of files in any format in another. A bad game is reported, and the "
                        "rest go on.",
         .example = "echo 1. F5 D6 2. C3 D3 | outflank convert - --to ggf",
         .options = {{"to", "FORMAT",
                      "moves, board, grid, ggf, pgn, sgf, gogui or wthor (default: by OUT's extension)."},
                     out_option("Where to write (default: stdout)."),
                     {"rotate", "90|180|270", "Rotate each game clockwise, with its start."},
                     {"mirror", "AXIS", "Then mirror it: left-right, top-bottom, or about a1-h8 or a8-h1."},
                     {"f5", "", "Turn each game from the usual start so that it opens with f5."},
                     split_option(),
                     force_option()},
         .most_operands = -1},
        arguments);
    if (line.operands().empty()) throw UsageError("name a file of games, or - for stdin");
    if (!line.has("to") && !line.has("out")) throw UsageError("--to is required");
    const std::string out = line.text("out").value_or("-");
    const GameFormat& format = output_format(line);
    const std::array symmetries_in_order{line.parsed("rotate", parse_rotation),
                                         line.parsed("mirror", parse_mirror)};
    const bool starts_with_f5 = line.has("f5");
    // `-o` may name an input, which converts it in place. But stdout must not append to a file that is being
    // read.
    if (out == "-") check_not_an_input(out, {line.operands().begin(), line.operands().end()});
    if (out == "-") exit_when_output_closes();
    GameOutput output(format, out, replace_of(line));
    const auto write = [&](std::size_t /*number*/, const Game& game) {
        std::optional<Game> changed;
        const auto apply = [&](std::optional<Symmetry> symmetry) {
            if (symmetry) changed = turned(changed ? *changed : game, *symmetry);
        };
        for (const std::optional<Symmetry>& symmetry : symmetries_in_order) apply(symmetry);
        if (starts_with_f5) apply(turn_to_f5(changed ? *changed : game));
        output.add(changed ? *changed : game);
    };
    bool all_went_well = true;
    for (const std::string& path : line.operands())
        all_went_well &= for_each_game(path, read_options(line), write);
    for (const std::string& path : line.operands()) {
        if (!all_went_well && !line.has("force") && is_same_file(out, path))
            refuse_replacement(out, "games would be lost");
    }
    output.finish();
    return all_went_well ? 0 : 1;
}

}  // namespace outflank::cli
