#pragma once

#include <string>
#include <string_view>

#include "engine/book/foreign.hpp"

/// Edax's `book.dat`.
namespace outflank {

/// Edax at this level solves every position with up to this many empties. The highest levels solve some more.
[[nodiscard]] int empties_solved_at(int level);

[[nodiscard]] bool is_edax_book(std::string_view head);
[[nodiscard]] ImportedBook read_edax_book(RecordStream& file);
[[nodiscard]] std::string write_edax_book(const Book& book);

}  // namespace outflank
