#include "engine/book/book_formats.hpp"

#include <algorithm>
#include <array>

#include "engine/base/text.hpp"
#include "engine/book/book_blocks.hpp"
#include "engine/book/book_text.hpp"
#include "engine/book/edax_book.hpp"
#include "engine/book/edax_text.hpp"
#include "engine/book/egaroucid_book.hpp"
#include "engine/platform/files.hpp"
#include "engine/records/line_reader.hpp"

namespace outflank {
namespace {

std::string_view all_of_file(RecordStream& file) {
    const std::string_view contents = file.peek(largest_whole_file + 1);
    if (contents.size() > largest_whole_file)
        throw Error("the file is larger than {} MiB", largest_whole_file >> 20);
    return contents;
}

ImportedBook read_text_book(RecordStream& file) {
    if (decode_text(file.peek(book_head_size)).find('\0') != std::string::npos)
        throw Error("at offset 0, this is not text, nor a book of Outflank, Edax or Egaroucid");
    const std::string text = decode_text(all_of_file(file));
    return is_edax_text(text) ? parse_edax_text(text) : ImportedBook{.entries = parse_book(text)};
}

constexpr auto book_formats = std::to_array<BookFormat>({
    {"edax", is_edax_book, read_edax_book, write_edax_book},
    {"egaroucid", is_egaroucid_book, read_egaroucid_book, write_egaroucid_book},
    {"text", [](std::string_view head) { return without_bom(head).starts_with(book_heading); },
     read_text_book, [](const Book& book) { return format_book(book.own); }},
});

}  // namespace

BookFormat book_format_named(std::string_view name) {
    const auto* const found = std::ranges::find(book_formats, lower_case(name), &BookFormat::name);
    if (found == book_formats.end()) throw Error("{} is not edax, egaroucid or text", excerpt(name));
    return *found;
}

ImportedBook read_any_book(RecordStream& file) {
    const std::string head(file.peek(book_head_size));
    if (head.starts_with(book_magic))
        return {.entries = entries_of(BookFile::decode(std::string(all_of_file(file))))};
    for (const BookFormat& format : book_formats) {
        if (format.recognises(head)) return format.read(file);
    }
    // Text that was typed has no heading.
    return read_text_book(file);
}

}  // namespace outflank
