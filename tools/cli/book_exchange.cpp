#include "tools/cli/book_exchange.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/book/book_blocks.hpp"
#include "engine/book/book_formats.hpp"
#include "engine/platform/files.hpp"
#include "engine/storage/file_policy.hpp"
#include "protocol/transport/console.hpp"
#include "protocol/transport/streams.hpp"
#include "tools/cli/book_target.hpp"
#include "tools/cli/input_output.hpp"

namespace outflank::cli {
namespace {

bool is_our_book(const std::string& path) {
    return start_of(path).starts_with(book_magic);
}

std::vector<BookEntry> read_our_book(const std::string& path) {
    if (path != "-") return entries_of(BookFile::load(path));
    std::string contents = read_input(path);
    return at_place(path, [&] { return entries_of(BookFile::decode(std::move(contents))); });
}

void describe_import(const std::string& path, const ImportedBook& book) {
    const auto note = [&](std::string_view text) {
        print_diagnostic(fmt::format("outflank: {}: {}", path, text));
    };
    if (book.without_value > 0)
        note(fmt::format("{} positions have no value, and were left out", book.without_value));
    if (book.illegal_leaves > 0)
        note(fmt::format("{} positions name an illegal move as their leaf, and were kept without it",
                         book.illegal_leaves));
    std::array<std::size_t, greatest_depth + 1> by_depth{};
    for (const BookEntry& entry : book.entries) ++by_depth.at(entry.depth);
    const auto usual = std::ranges::max_element(by_depth) - by_depth.begin();
    if (usual > 0 && usual < greatest_depth)
        note(fmt::format("its usual depth is {}, and any deeper search overrules it; see --depth", usual));
}

std::vector<BookEntry> read_book_to_import(const std::string& path, int least_depth) {
    if (is_our_book(path)) return read_our_book(path);
    const std::unique_ptr<File> file = File::open_input(path);
    RecordStream stream([&](char* buffer, std::size_t size) { return file->read_some(buffer, size); });
    ImportedBook book = at_place(path, [&] { return read_any_book(stream); });
    if (book.is_foreign) {
        for (BookEntry& entry : book.entries)
            entry.depth = std::max(entry.depth, static_cast<std::uint8_t>(least_depth));
        describe_import(path, book);
    }
    return std::move(book.entries);
}

/// Every file is read before the book is touched, so one that is refused changes nothing.
int take_in(const CommandLine& line, const std::function<std::vector<BookEntry>(const std::string&)>& read) {
    if (line.operands().empty()) throw UsageError("name the files to take in");
    TargetBook target(line);
    std::vector<BookEntry> changes;
    for (const std::string& path : line.operands()) {
        std::vector<BookEntry> entries = read(path);
        if (!target.is_new_input(path)) continue;
        if (changes.empty()) std::swap(changes, entries);
        changes.insert(changes.end(), entries.begin(), entries.end());
    }
    target.amend(changes);
    target.report();
    return 0;
}

/// The book to export may be in any format.
Book book_to_export(const CommandLine& line, const std::string& source, bool may_be_absent) {
    const BookFile base = base_book_of(line);
    if (std::error_code unreachable; source != "-" && !std::filesystem::exists(source, unreachable)) {
        if (may_be_absent) return {.base = base, .own = {}};
        throw Error("{}: there is no such book to export; --out names the output", source);
    }
    if (is_our_book(source)) return {.base = base, .own = BookFile::load(source)};
    return amended({.base = base, .own = {}}, read_book_to_import(source, 1));
}

}  // namespace

int merge_books(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank book merge BOOK... [OPTIONS]",
         .description =
             "Adds other books to one. Games add up; the deeper search and the later mark are kept.",
         .example = "outflank book merge mine.book deep.book --out all.book",
         .options = {book_option(), standalone_option()},
         .most_operands = -1},
        arguments);
    return take_in(line, read_our_book);
}

int import_book(const Arguments& arguments) {
    const CommandLine line({.usage = "outflank book import FILE... [OPTIONS]",
                            .description = "As merge, from a book of Edax or Egaroucid, or the text that "
                                           "export writes. The contents tell which.",
                            .example = "outflank book import mine.txt --out mine.book",
                            .options = {book_option(),
                                        standalone_option(),
                                        {"depth", "N",
                                         "Take another engine's positions as searched at least this deep. At "
                                         "60 no search overrules them."}},
                            .most_operands = -1},
                           arguments);
    const int least_depth = line.integer("depth", 1, greatest_depth).value_or(1);
    return take_in(line, [&](const std::string& path) { return read_book_to_import(path, least_depth); });
}

int export_book(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank book export [BOOK|embedded] [--to FORMAT] [--out FILE]",
         .description =
             "Writes BOOK (by default your own) as text, or for another engine. BOOK is only read.",
         .example = "outflank book export embedded | head",
         .options =
             {{"to", "FORMAT", "edax (book.dat), egaroucid (.egbk3) or text (the default)."},
              {.name = "out", .value = "FILE", .help = "Where to write it (default: stdout).", .letter = 'o'},
              force_option(),
              {"standalone", "",
               "Give another engine this book alone, without what it needs of the embedded one."}},
         .most_operands = 1},
        arguments);
    const BookFormat text = book_format_named("text");
    const BookFormat format = line.parsed("to", book_format_named).value_or(text);
    const bool is_named = !line.operands().empty();
    const std::string source = is_named ? line.operands().front() : FilePolicy::of_user().own_book.string();
    const bool is_embedded = source == "embedded";
    const std::string out = line.text("out").value_or("-");
    if (out == "-" && format.name != text.name && is_terminal(Stream::output))
        throw UsageError("a book for {} is not text; name the output with --out", format.name);
    check_output(out, {is_embedded ? "" : source});
    if (out == "-") exit_when_output_closes();

    // A user who has no book of their own yet still has the embedded one to give another engine.
    const bool may_be_absent = !is_named && format.name != text.name && !line.has("standalone");
    const std::string contents = format.write(is_embedded ? Book{.own = BookFile::embedded()}
                                                          : book_to_export(line, source, may_be_absent));
    if (!line.has("force") && has_contents(out)) check_book_is_kept(out, contents);
    save_output(out, contents);
    return 0;
}

}  // namespace outflank::cli
