#include "tools/cli/book_exchange.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/book/book_blocks.hpp"
#include "engine/book/book_formats.hpp"
#include "engine/platform/files.hpp"
#include "engine/session/file_policy.hpp"
#include "protocol/transport/console.hpp"
#include "tools/cli/book_target.hpp"
#include "tools/cli/input_output.hpp"

namespace outflank::cli {
namespace {

/// The start of an ordinary file. Anything else has none, since reading a pipe would use it up.
std::optional<std::string> head_of(const std::string& path) {
    if (std::error_code unreachable; path == "-" || !std::filesystem::is_regular_file(path, unreachable))
        return std::nullopt;
    return File(path, File::Mode::read).read_at(0, book_head_size);
}

bool is_our_book(const std::string& path) {
    return head_of(path).value_or("").starts_with(book_magic);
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

/// Whether the one file that is named with `--to` is where the user's own book is to go, and not the book to
/// read.
bool is_export_destination(const std::string& name, const BookFormat& format) {
    if (name == "embedded" || name.ends_with(".book") || is_our_book(name)) return false;
    const std::optional<std::string> head = head_of(name);
    if (std::error_code unreachable; !head) return !std::filesystem::exists(name, unreachable);
    if (head->empty() || format.recognises(*head)) return true;
    throw Error(
        "{}: this is no Outflank book to export, nor an earlier export to {} that could be replaced; import "
        "it first, or name the output with --out",
        name, format.name);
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
         .description = "Writes a book (by default your own) as text, or for another engine. 'export FILE "
                        "--to FORMAT' writes your own to FILE, unless that is an Outflank book.",
         .example = "outflank book export embedded | head",
         .options = {{"to", "FORMAT", "edax (book.dat), egaroucid (.egbk3) or text (the default)."},
                     {"out", "FILE", "Where to write it (default: stdout)."},
                     {"standalone", "",
                      "Give another engine this book alone, without what it needs of the embedded one."}},
         .most_operands = 1},
        arguments);
    const BookFormat text = book_format_named("text");
    const BookFormat format = line.parsed("to", book_format_named).value_or(text);
    std::optional<std::string> name;
    if (!line.operands().empty()) name = line.operands().front();
    std::string out = line.text("out").value_or("-");
    if (name && line.has("to") && !line.has("out") && is_export_destination(*name, format))
        out = *std::exchange(name, std::nullopt);

    const bool is_embedded = name == "embedded";
    const std::string source = name.value_or(FilePolicy::of_user().own_book.string());
    check_output(out, {is_embedded ? "" : source});
    if (out == "-") exit_when_output_closes();
    Book book{.own = BookFile::embedded()};
    if (!is_embedded) {
        // A user who has no book of their own yet still has the embedded one to give another engine.
        const bool may_be_absent = !name && format.name != text.name && !line.has("standalone");
        book = {.base = base_book_of(line),
                .own = may_be_absent ? BookFile::load_if_there(source) : BookFile::load(source)};
    }
    save_output(out, format.write(book));
    if (out != "-" && !line.has("out")) print_line(fmt::format("{}: written from {}", out, source));
    return 0;
}

}  // namespace outflank::cli
