#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/book/book_file.hpp"

/// A book as text that people can read and edit: a board a line, then `NAME=VALUE` for what is known of it.
namespace outflank {

/// The version follows this.
constexpr std::string_view book_heading = "% outflank book ";

[[nodiscard]] std::string format_book(const BookFile& book);

/// A board may be in any orientation, with either side to move. `value` is derived, and is ignored.
[[nodiscard]] std::vector<BookEntry> parse_book(std::string_view text);

}  // namespace outflank
