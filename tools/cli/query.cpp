#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "engine/player/roles.hpp"
#include "engine/records/game_file.hpp"
#include "engine/records/transcript.hpp"
#include "protocol/report/report.hpp"
#include "protocol/transport/console.hpp"
#include "protocol/transport/interrupt.hpp"
#include "tools/cli/input_output.hpp"
#include "tools/cli/query_stream.hpp"
#include "tools/cli/setting_flags.hpp"
#include "tools/cli/subcommands.hpp"

namespace outflank::cli {
namespace {

std::vector<Option> query_options(std::vector<Option> own, Use use) {
    own.insert(
        own.end(),
        {{"position", "P", "One position, even if a file has that name: a board, a transcript, or both."},
         split_option(),
         {"moves", "N|all", "How many of the best moves to rate (default 1)."},
         {"json", "", "Print a JSON object for each position."},
         {"one-at-a-time", "", "Put all the threads on each position, not one on each of several."},
         {"shard", "I/N", "Answer only share I of N."},
         {"out", "FILE", "With --shard: store the answers for --merge, and do not print them."},
         force_option(),
         {"merge", "", "Search nothing, and print the answers of the shard files that follow."}});
    return with_all_setting_flags(std::move(own), use);
}

ListedPosition listed_position(const std::string& position) {
    ListedPosition listed{{.text = position, .number = 1}};
    try {
        listed.position = parse_position(position_part(position)).position();
    } catch (const Error& error) {
        listed.error = error.what();
    }
    return listed;
}

int merge_answers(const CommandLine& line, const Syntax& syntax) {
    exit_when_output_closes();
    check_merge_flags(line, syntax, {"json"});
    if (line.operands().empty()) throw UsageError("--merge takes the files of all the shards");
    return merge_answer_files(line.operands(), line.has("json")) ? 0 : 1;
}

/// A limit on depth or nodes gives the same answer every time, but only on one thread. So such a search gets
/// several threads only if the user has asked for them.
std::optional<ThreadUse> thread_use_of(const CommandLine& line, const QueryOptions& options) {
    if (line.has("one-at-a-time")) return ThreadUse::all_on_each;
    const bool is_repeatable = std::ranges::any_of(both_colours, [&](Colour colour) {
        const Player& own = options.settings.players[colour];
        const bool has_fixed_limit = own.limits.nodes || (own.limits.depth && !options.is_solve);
        return has_fixed_limit && !own.limits.move_time && !options.settings.process.has_chosen_threads;
    });
    return is_repeatable ? std::optional(ThreadUse::one_on_each) : std::nullopt;
}

int run_query(const CommandLine& line, QueryOptions options) {
    if (line.text("out").value_or("-") == "-") exit_when_output_closes();
    if (line.operands().size() > 1) throw UsageError("unexpected argument {}", excerpt(line.operands()[1]));
    if (line.has("out") && !line.has("shard")) throw UsageError("--out needs --shard");
    if (line.has("position") && !line.operands().empty())
        throw UsageError("give a file or --position, not both");
    const std::string path = line.operands().empty() ? "-" : line.operands().front();
    options.source = path == "-" ? "stdin" : path;
    std::optional<std::string> position = line.text("position");
    if (position) options.source = "--position";
    if (position_operand(path)) position = path;
    options.move_count = line.parsed("moves", parse_move_count).value_or(1);
    options.as_json = line.has("json");
    options.thread_use = thread_use_of(line, options);
    options.settings = with_every_core(std::move(options.settings));
    options.may_replace_answer_file = line.has("force");
    options.shard = shard_of(line);
    if (line.text("out") != "-") options.answer_file = line.text("out");
    check_output(line.text("out").value_or("-"), files_read(line, options.settings, position ? "" : path));
    ReadOptions reading = read_options(line);
    reading.is_query = true;

    // At Ctrl-C the running searches report what they have. If the program is waiting for input, it just
    // exits.
    std::stop_source interrupt;
    std::atomic<bool> searching = false;
    const InterruptWatch watch([&] {
        interrupt.request_stop();
        if (!searching) std::_Exit(interrupted_status);
    });
    QueryStream stream(options, interrupt.get_token());
    const auto answer = [&](const std::vector<ListedPosition>& batch) {
        searching = true;
        stream.answer(batch);
        searching = false;
        return !batch.empty() && !interrupt.stop_requested();
    };

    if (position) {
        answer({listed_position(*position)});
    } else {
        GameReader games(path, reading);
        while (answer(games.next_batch())) {
        }
    }
    stream.finish();
    if (interrupt.stop_requested()) return interrupted_status;
    return stream.all_went_well() ? 0 : 1;
}

}  // namespace

int hint(const Arguments& arguments) {
    const Syntax syntax{
        .usage = "outflank hint [FILE|POSITION] [OPTIONS]\n       outflank hint --merge FILE...",
        .description =
            "Prints the best moves of each position, as MOVE SCORE KIND DEPTH PV. Positions come a line\n"
            "each from FILE or stdin, and are answered as they arrive. Either may also hold games.",
        .example = "outflank hint f5d6c3 --moves 3 --depth 12",
        .options = query_options({}, Use::hint),
        .most_operands = -1};
    const CommandLine line(syntax, arguments);
    if (line.has("merge")) return merge_answers(line, syntax);
    return run_query(line, {.settings = user_settings(line, Use::hint)});
}

int solve(const Arguments& arguments) {
    const Syntax syntax{
        .usage = "outflank solve [FILE|POSITION] [OPTIONS]\n       outflank solve --merge FILE...",
        .description =
            "As hint, with exact values. Answers written after ';' in an OBF file are checked. A "
            "solve that\n"
            "Ctrl-C, --move-time or --nodes cuts short reports an estimate.",
        .example =
            "outflank solve "
            "f5d6c3d3c4f4f6f3e6e7d7g6g5c5c6h6d8e8f8g4f7b3e3b4h4h5h7b5b6c7h3g3c2c8a5a4a6e2d2a3",
        .options = query_options({{"wld", "", "Prove only win, loss or draw."}}, Use::solve),
        .most_operands = -1};
    const CommandLine line(syntax, arguments);
    if (line.has("merge")) return merge_answers(line, syntax);
    Settings settings = user_settings(line, Use::solve);
    const ScoreKind kind = line.has("wld") ? ScoreKind::wld : ScoreKind::exact;
    settings.players = {as_solver(settings.players.black, kind), as_solver(settings.players.white, kind)};
    return run_query(line, {.settings = settings, .is_solve = true});
}

}  // namespace outflank::cli
