#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "engine/book/foreign.hpp"

namespace outflank {

/// A way to exchange books with people and with other engines.
struct BookFormat {
    std::string_view name;

    /// Whether a file that starts with these `book_head_size` bytes, or is no longer, says that it is one.
    bool (*recognises)(std::string_view head);

    ImportedBook (*read)(RecordStream& file);

    /// Text gives the own layer alone. Another engine lacks the base, so it gets what it needs of that too.
    std::string (*write)(const Book& book);
};

constexpr std::size_t book_head_size = 64;

[[nodiscard]] BookFormat book_format_named(std::string_view name);

/// Reads a book of any format, our own binary one included, by its contents.
[[nodiscard]] ImportedBook read_any_book(RecordStream& file);

}  // namespace outflank
