#include "engine/base/values.hpp"
#include "engine/records/transcript.hpp"
#include "engine/search/kernel_set.hpp"
#include "protocol/transport/console.hpp"
#include "tools/cli/subcommands.hpp"

namespace outflank::cli {

int perft(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank perft N [--position P]",
         .description =
             "Counts the leaves of the game tree at depth N, on one thread, without hashing or symmetry.\n"
             "A pass uses a ply, and a finished game is one leaf.",
         .example = "outflank perft 11",
         .options = {{"position", "P", "Start here: a board, a transcript, or both."}},
         .most_operands = 1},
        arguments);
    const auto depth = line.operands().empty() ? std::nullopt : to_integer(line.operands().front());
    if (!depth || *depth < 0 || *depth > 60) throw UsageError("perft needs a depth from 0 to 60");
    const Board board = parse_position(line.text("position").value_or("")).position().board;
    exit_when_output_closes();
    const Stopwatch stopwatch;
    const std::uint64_t leaves = chosen_kernels().perft(board, static_cast<int>(*depth));
    print_line(fmt::format("depth {} seconds {:.3f} leaves {}", *depth, stopwatch.elapsed().count(), leaves));
    return 0;
}

}  // namespace outflank::cli
