#pragma once

#include <string>
#include <string_view>

#include "engine/book/foreign.hpp"

/// Edax's `book.dat`.
namespace outflank {

[[nodiscard]] bool is_edax_book(std::string_view head);
[[nodiscard]] ImportedBook read_edax_book(RecordStream& file);
[[nodiscard]] std::string write_edax_book(const Book& book);

}  // namespace outflank
