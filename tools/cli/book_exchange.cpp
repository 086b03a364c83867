#include "tools/cli/book_exchange.hpp"

#include "engine/book/book_text.hpp"
#include "engine/book/draft.hpp"
#include "engine/records/line_reader.hpp"
#include "engine/session/file_policy.hpp"
#include "tools/cli/book_target.hpp"
#include "tools/cli/input_output.hpp"

namespace outflank::cli {
namespace {

/// `merge` and `import` differ only in what they read.
int take_in(const Arguments& arguments, Syntax syntax, std::vector<BookEntry> (*read)(const std::string&)) {
    syntax.options = {book_option(), standalone_option()};
    syntax.most_operands = -1;
    const CommandLine line(syntax, arguments);
    if (line.operands().empty()) throw UsageError("name the files to take in");
    TargetBook target(line);
    std::vector<BookEntry> changes;
    for (const std::string& path : line.operands()) {
        const std::string contents = read_input(path);
        const std::vector<BookEntry> entries = at_place(path, [&] { return read(contents); });
        if (!target.is_new_input(path)) continue;
        changes.insert(changes.end(), entries.begin(), entries.end());
    }
    target.amend(changes);
    target.report();
    return 0;
}

}  // namespace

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

}  // namespace outflank::cli
