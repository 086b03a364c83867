#include <algorithm>
#include <array>
#include <utility>

#include "engine/book/balanced.hpp"
#include "engine/book/book_text.hpp"
#include "engine/book/growth.hpp"
#include "engine/records/line_reader.hpp"
#include "engine/session/file_policy.hpp"
#include "protocol/transport/console.hpp"
#include "tools/cli/input_output.hpp"
#include "tools/cli/subcommands.hpp"

namespace outflank::cli {
namespace {

Option book_option() {
    return {"out", "FILE", "The book to add to (default: your own). It is made if it is not there."};
}

Option standalone_option() {
    return {"standalone", "", "Do not lay it over the embedded book. This is how that one is made."};
}

Option book_depth_option() {
    return {"depth", "N", "Search depth (default 29, which a search of one second reaches)."};
}

int book_depth_of(const CommandLine& line) {
    return line.integer("depth", 1, greatest_depth).value_or(book_depth_for({}));
}

BatchSearch book_searches(const CommandLine& line) {
    return {embedded_weights(Model::network), threads_of(line)};
}

/// The book that a step adds to.
class TargetBook {
public:
    explicit TargetBook(const CommandLine& line)
        : path_(line.text("out").value_or(FilePolicy::of_user().own_book.string())),
          base_(line.has("standalone") ? BookFile() : BookFile::embedded()) {
        if (!line.has("out")) make_folder(path_.parent_path());
        check_output(path_);
    }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    [[nodiscard]] Book open() const { return {.base = base_, .own = BookFile::load_if_there(path_)}; }

    void amend(const std::vector<BookEntry>& changes) {
        const Stopwatch stopwatch;
        amend_file(path_, base_, changes);
        save_time_ = stopwatch.elapsed();
        since_save_ = {};
    }

    /// A save rewrites the whole book, so saves are spaced out to take only a small share of a long job.
    [[nodiscard]] bool is_save_due() const { return since_save_.elapsed() > Seconds{3} + 20 * save_time_; }

    void report() const {
        print_line(fmt::format("{}: {} positions", path_.string(), entries_of(open().own).size()));
    }

private:
    std::filesystem::path path_;
    BookFile base_;
    Seconds save_time_{0};
    Stopwatch since_save_;
};

int build_book(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank book build --positions N [OPTIONS]",
         .description = "Extends the lines that lose least. It saves as it goes: run it again to resume, or "
                        "to go further.",
         .example = "outflank book build --positions 200 --depth 10 --out deep.book",
         .options = {{"positions", "N", "How many searched positions the file is to hold."},
                     book_option(),
                     book_depth_option(),
                     standalone_option(),
                     threads_option()}},
        arguments);
    constexpr int most_positions = largest_whole_file / sizeof(BookEntry) / 2;
    if (!line.has("positions")) throw UsageError("--positions is required");
    const auto wanted = static_cast<std::size_t>(line.integer("positions", 1, most_positions).value());
    TargetBook target(line);
    BookDraft draft(target.open());
    const auto save = [&] {
        // Games and marks are in the file already, and an engine may have changed them since.
        std::vector<BookEntry> searched = entries_of(draft.finished().own);
        for (BookEntry& entry : searched) {
            entry.games = 0;
            entry.mark = Mark::none;
        }
        target.amend(searched);
    };
    save();

    BatchSearch searches = book_searches(line);
    ProgressLine progress;
    const std::size_t before = draft.searched_count();
    const Stopwatch since_start;
    expand_book(draft, searches, book_depth_of(line), wanted, [&](std::size_t size) {
        const double done = static_cast<double>(size - before) / static_cast<double>(wanted - before);
        progress.show(fmt::format("{} positions, {}", size, describe_progress(done, since_start.elapsed())));
        if (target.is_save_due()) save();
    });
    save();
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
            all_went_well &=
                for_each_game(path, read_options(line), [&](std::size_t number, const Game& game) {
                    progress.show(fmt::format("{}: game {}", path, number));
                    const std::vector<BookEntry> changes = learn_game(draft, searches, depth, game);
                    unsaved.insert(unsaved.end(), changes.begin(), changes.end());
                    if (target.is_save_due()) save();
                });
        }
    } catch (const Error&) {
        // A file that cannot be read must not cost the games of those before it.
        save();
        throw;
    }
    save();
    progress.clear();
    target.report();
    return all_went_well ? 0 : 1;
}

/// `merge` and `import` differ only in what they read.
int take_in(const Arguments& arguments, Syntax syntax, std::vector<BookEntry> (*read)(const std::string&)) {
    syntax.options = {book_option(), standalone_option()};
    syntax.most_operands = -1;
    const CommandLine line(syntax, arguments);
    if (line.operands().empty()) throw UsageError("name the files to take in");
    TargetBook target(line);
    std::vector<std::filesystem::path> taken{target.path()};
    std::vector<BookEntry> changes;
    for (const std::string& path : line.operands()) {
        const std::string contents = read_input(path);
        const std::vector<BookEntry> entries = at_place(path, [&] { return read(contents); });
        // Taking a book in twice would count each of its games twice.
        if (std::ranges::any_of(taken, [&](const auto& other) { return is_same_file(other, path); })) {
            print_diagnostic(fmt::format("outflank: {} is in the book already, and counts once", path));
            continue;
        }
        if (path != "-") taken.emplace_back(path);
        changes.insert(changes.end(), entries.begin(), entries.end());
    }
    target.amend(changes);
    target.report();
    return 0;
}

int merge_books(const Arguments& arguments) {
    return take_in(
        arguments,
        {.usage = "outflank book merge BOOK... [OPTIONS]",
         .description =
             "Adds other books to one. Games add up; the deeper search and the later mark are kept.",
         .example = "outflank book merge mine.book deep.book --out all.book",
         .options = {}},
        [](const std::string& file) { return entries_of(BookFile::decode(file)); });
}

int import_book(const Arguments& arguments) {
    return take_in(arguments,
                   {.usage = "outflank book import TEXT... [OPTIONS]",
                    .description = "As merge, from the text that export writes.",
                    .example = "outflank book import mine.txt --out mine.book",
                    .options = {}},
                   [](const std::string& text) { return parse_book(decode_text(text)); });
}

int export_book(const Arguments& arguments) {
    const CommandLine line({.usage = "outflank book export [BOOK|embedded] [--out FILE]",
                            .description = "Writes a book (by default your own) as text, a position a line.",
                            .example = "outflank book export embedded | head",
                            .options = {{"out", "FILE", "Where to write it (default: stdout)."}},
                            .most_operands = 1},
                           arguments);
    const std::string name =
        line.operands().empty() ? FilePolicy::of_user().own_book.string() : line.operands().front();
    const std::string out = line.text("out").value_or("-");
    check_output(out, {name == "embedded" ? "" : name});
    save_output(out, format_book(name == "embedded" ? BookFile::embedded() : BookFile::load(name)));
    return 0;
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
    BatchSearch searches = book_searches(line);
    ProgressLine progress;
    const Stopwatch stopwatch;
    const std::vector<std::string> openings = find_balanced_openings(
        job, searches, [&](double done) { progress.show(describe_progress(done, stopwatch.elapsed())); });
    progress.clear();
    if (openings.size() < job.count) throw Error("only {} such openings were found", openings.size());
    save_output(out, join(openings, "\n") + '\n');
    return 0;
}

int book_overview(const Arguments& arguments) {
    const CommandLine line({.usage = "outflank book build|add|merge|import|export|openings ...",
                            .description = "Makes opening books. Each step has its own --help.",
                            .example = "outflank book build --positions 200 --depth 10 --out deep.book",
                            .options = {}},
                           arguments);
    throw UsageError("name a step: build, add, merge, import, export or openings");
}

}  // namespace

int book(const Arguments& arguments) {
    constexpr std::array<Step, 6> steps{{{"build", build_book},
                                         {"add", add_to_book},
                                         {"merge", merge_books},
                                         {"import", import_book},
                                         {"export", export_book},
                                         {"openings", list_openings}}};
    return run_step(steps, arguments, book_overview);
}

}  // namespace outflank::cli
