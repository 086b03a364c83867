#pragma once

#include <string>
#include <string_view>

#include "engine/book/foreign.hpp"

/// Egaroucid's `.egbk3`, and its earlier `.egbk2` and `.egbk`. It numbers the squares from the other corner,
/// which is one of the board's symmetries, so its boards and moves are read and written as they are.
namespace outflank {

constexpr int level_of_a_person = 70;
constexpr std::int8_t egaroucid_no_score = -126;
constexpr std::int8_t egaroucid_no_level = -1;

[[nodiscard]] bool is_egaroucid_book(std::string_view head);
[[nodiscard]] ImportedBook read_egaroucid_book(RecordStream& file);

/// Writes `.egbk3`.
[[nodiscard]] std::string write_egaroucid_book(const Book& book);

}  // namespace outflank
