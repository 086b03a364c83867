#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "engine/book/foreign.hpp"

namespace outflank {

/// A way to exchange books with people and with other engines.
struct BookFormat {
    std::string_view name;

    /// True if a file has this format, judged by its first `book_head_size` bytes.
    bool (*recognises)(std::string_view head);

    ImportedBook (*read)(RecordStream& file);

    /// Text holds only the own layer. Other engines lack the base layer, so they also get its reachable part.
    std::string (*write)(const Book& book);
};

constexpr std::size_t book_head_size = 64;

[[nodiscard]] BookFormat book_format_named(std::string_view name);

/// Reads a book of any format, our own binary one included, by its contents.
[[nodiscard]] ImportedBook read_any_book(RecordStream& file);

}  // namespace outflank
