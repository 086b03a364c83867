#pragma once

#include "tools/cli/command_line.hpp"

/// The steps of `outflank book` that print what a book says.
namespace outflank::cli {

int show_book_moves(const Arguments& arguments);
int list_book_lines(const Arguments& arguments);

}  // namespace outflank::cli
