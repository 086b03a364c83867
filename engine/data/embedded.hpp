#pragma once

#include <string_view>

/// The files of this folder, as built into the program.
namespace outflank::embedded {

[[nodiscard]] std::string_view master_weights();
[[nodiscard]] std::string_view pointy_weights();
[[nodiscard]] std::string_view squares_weights();
[[nodiscard]] std::string_view book();
[[nodiscard]] std::string_view balanced_openings();

}  // namespace outflank::embedded
