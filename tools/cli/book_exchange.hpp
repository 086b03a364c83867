#pragma once

#include "tools/cli/command_line.hpp"

/// The steps of `outflank book` that move whole books in and out.
namespace outflank::cli {

int merge_books(const Arguments& arguments);
int import_book(const Arguments& arguments);
int export_book(const Arguments& arguments);

}  // namespace outflank::cli
