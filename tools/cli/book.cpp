#include <array>
#include <utility>

#include "engine/book/balanced.hpp"
#include "engine/book/growth.hpp"
#include "engine/platform/files.hpp"
#include "engine/records/transcript.hpp"
#include "protocol/transport/console.hpp"
#include "tools/cli/book_exchange.hpp"
#include "tools/cli/book_reading.hpp"
#include "tools/cli/book_target.hpp"
#include "tools/cli/game_output.hpp"
#include "tools/cli/input_output.hpp"
#include "tools/cli/subcommands.hpp"

namespace outflank::cli {
namespace {

Option book_depth_option() {
    return {"depth", "N", "Search depth (default 31, which a search of one second reaches)."};
}

int book_depth_of(const CommandLine& line) {
    return line.integer("depth", 1, greatest_depth).value_or(book_depth_for({}));
}

BatchSearch book_searches(const CommandLine& line) {
    return {embedded_weights(Model::network), threads_of(line)};
}

void save_searches(const BookDraft& draft, TargetBook& target) {
    // Games and marks are in the file already, and an engine may have changed them since.
    std::vector<BookEntry> searched = entries_of(draft.finished().own);
    for (BookEntry& entry : searched) {
        entry.games = 0;
        entry.mark = Mark::none;
    }
    target.amend(searched);
}

/// Reads the moves under which a book is to grow.
Game parse_trunk(std::string_view text) {
    Game game = parse_position(position_part(text));
    if (game.position().board.is_over()) throw Error("the game is over");
    check_early_enough(game.position().board);
    return game;
}

int build_book(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank book build --positions N [OPTIONS]",
         .description = "Extends the likeliest lines. It saves as it goes: run it again to resume, or to go "
                        "further.",
         .example = "outflank book build --positions 200 --depth 10 --out deep.book",
         .options = {{"positions", "N",
                      "How many searched positions the file is to hold, or to hold under P."},
                     {"position", "P", "Grow only the lines that follow this position."},
                     {"random-plies", "N", "Prepare for games that open with N random moves (default 0)."},
                     book_option(),
                     book_depth_option(),
                     standalone_option(),
                     threads_option()}},
        arguments);
    constexpr int most_positions = most_book_positions / 2;
    if (!line.has("positions")) throw UsageError("--positions is required");
    const auto wanted = static_cast<std::size_t>(line.integer("positions", 1, most_positions).value());
    constexpr int most_random_plies = 8;
    const std::optional<Game> trunk = line.parsed("position", parse_trunk);
    const GameStart start{.board = trunk.value_or(Game()).position().board,
                          .random_plies = line.integer("random-plies", 0, most_random_plies).value_or(0)};
    const int depth = book_depth_of(line);
    TargetBook target(line);
    BookDraft draft(target.open());
    save_searches(draft, target);

    BatchSearch searches = book_searches(line);
    // The moves to the position go in too, so that the engine can follow the book that far.
    if (trunk) learn_game(draft, searches, depth, *trunk, Lesson::deepening);
    ProgressLine progress;
    const std::size_t before = searched_under(draft, start.board);
    const Stopwatch since_start;
    const auto after_round = [&](std::size_t size) {
        const double done = static_cast<double>(size - before) / static_cast<double>(wanted - before);
        progress.show(fmt::format("{} positions, {}", size, describe_progress(done, since_start.elapsed())));
        if (target.is_save_due()) save_searches(draft, target);
    };
    expand_book(draft, searches, depth, wanted, after_round, start);
    save_searches(draft, target);
    progress.clear();
    target.report();
    return 0;
}

int deepen(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank book deepen [OPTIONS]",
         .description = "Searches a book's shallower positions again. It saves as it goes: run it again to "
                        "resume.",
         .example = "outflank book deepen --depth 14 --out deep.book",
         .options = {{"out", "FILE", "The book to deepen (default: your own)."},
                     book_depth_option(),
                     standalone_option(),
                     threads_option()}},
        arguments);
    const int depth = book_depth_of(line);
    BatchSearch searches = book_searches(line);
    TargetBook target(line);
    BookDraft draft(target.open_existing());
    ProgressLine progress;
    const Stopwatch since_start;
    deepen_book(draft, searches, depth, [&](double done) {
        progress.show(describe_progress(done, since_start.elapsed()));
        if (target.is_save_due()) save_searches(draft, target);
    });
    save_searches(draft, target);
    progress.clear();
    target.report();
    return 0;
}

int add_to_book(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank book add GAMES... [OPTIONS]",
         .description =
             "Adds the first 36 moves of each game, and searches each new position for a better move.",
         .example = "echo f5d6c3d3c4b3 | outflank book add - --depth 16 --out mine.book",
         .options = {book_option(), book_depth_option(), standalone_option(), threads_option(),
                     split_option()},
         .most_operands = -1},
        arguments);
    if (line.operands().empty()) throw UsageError("name a file of games, or - for stdin");
    TargetBook target(line);
    BookDraft draft(target.open());
    BatchSearch searches = book_searches(line);
    const int depth = book_depth_of(line);
    ProgressLine progress;
    bool all_went_well = true;
    std::vector<BookEntry> unsaved;
    const auto save = [&] {
        if (!unsaved.empty()) target.amend(std::exchange(unsaved, {}));
    };
    try {
        for (const std::string& path : line.operands()) {
            if (!target.is_new_input(path)) continue;
            all_went_well &=
                for_each_game(path, read_options(line), [&](std::size_t number, const Game& game) {
                    progress.show(fmt::format("{}: game {}", path, number));
                    const std::vector<BookEntry> changes = learn_game(draft, searches, depth, game);
                    unsaved.insert(unsaved.end(), changes.begin(), changes.end());
                    if (target.is_save_due()) save();
                });
        }
    } catch (const Error&) {
        // Keep the games of the earlier files, although this one cannot be read.
        save();
        throw;
    }
    save();
    progress.clear();
    target.report();
    return all_went_well ? 0 : 1;
}

int list_openings(const Arguments& arguments) {
    const CommandLine line({.usage = "outflank book openings [OPTIONS]",
                            .description = "Lists random openings that leave the game even, a line each.",
                            .example = "outflank book openings --count 20 --plies 6 --depth 10",
                            .options = {{"count", "N", "How many (default 3000)."},
                                        {"plies", "N", "Their length (default 8)."},
                                        {"margin", "DISCS", "How far from even they may be (default 2)."},
                                        {"depth", "N", "Search depth (default 16)."},
                                        {"out", "FILE", "Where to write them (default: stdout)."},
                                        force_option(),
                                        seed_option(),
                                        threads_option()}},
                           arguments);
    BalanceJob job{.seed = seed_of(line)};
    job.depth = line.integer("depth", 1, greatest_depth).value_or(job.depth);
    if (const auto count = line.integer("count", 1, 10'000'000)) job.count = static_cast<std::size_t>(*count);
    job.plies = line.integer("plies", 1, 36).value_or(job.plies);
    job.margin = line.real("margin", 0.1, 64).value_or(job.margin);
    const std::string out = line.text("out").value_or("-");
    check_output(out);
    if (out == "-") exit_when_output_closes();
    GameOutput output(format_named("moves"), out, replace_of(line));
    BatchSearch searches = book_searches(line);
    ProgressLine progress;
    const Stopwatch stopwatch;
    const std::vector<std::string> openings = find_balanced_openings(
        job, searches, [&](double done) { progress.show(describe_progress(done, stopwatch.elapsed())); });
    progress.clear();
    if (openings.size() < job.count) throw Error("only {} such openings were found", openings.size());
    for (const std::string& opening : openings) output.add(parse_position(opening));
    output.finish();
    return 0;
}

int book_overview(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank book show|lines|build|deepen|add|merge|import|export|openings ...",
         .description = "Shows and makes opening books. Each step has its own --help.",
         .example = "outflank book build --positions 200 --depth 10 --out deep.book",
         .options = {}},
        arguments);
    throw UsageError("name a step: show, lines, build, deepen, add, merge, import, export or openings");
}

}  // namespace

int book(const Arguments& arguments) {
    constexpr std::array<Step, 9> steps{{{"show", show_book_moves},
                                         {"lines", list_book_lines},
                                         {"build", build_book},
                                         {"deepen", deepen},
                                         {"add", add_to_book},
                                         {"merge", merge_books},
                                         {"import", import_book},
                                         {"export", export_book},
                                         {"openings", list_openings}}};
    return run_step(steps, arguments, book_overview);
}

}  // namespace outflank::cli
