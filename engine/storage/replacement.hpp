#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// No command replaces a file whose games, annotations or book positions would be lost, unless it is forced
/// to. Each check here throws an Error that says what would be lost. A file that is absent or empty, and a
/// device, pass them all.
namespace outflank {

enum class Replace : std::uint8_t { if_nothing_is_lost, by_force };

/// Names what a binary file of games, book positions or weights holds, such as `a database of games`.
[[nodiscard]] std::optional<std::string_view> binary_store_in(const std::filesystem::path& file);

/// For an output that holds neither games nor a book, such as a picture. It may replace text without games,
/// and an earlier output of its own kind, which starts with one of `own_starts`.
void check_holds_no_data(const std::filesystem::path& file,
                         const std::vector<std::string_view>& own_starts = {});

/// For a book in any format. `contents` must keep each position of the old book, with its games and marks.
void check_book_is_kept(const std::filesystem::path& file, std::string contents);

/// For a log, whose lines would spoil a file of games or a book.
void check_may_take_log(const std::filesystem::path& file);

/// The refusal that all these checks give. `loss` is a sentence such as `its games would be lost`.
[[noreturn]] void refuse_replacement(const std::filesystem::path& file, std::string_view loss);

/// Whether replacing the file could lose anything: it is an ordinary file, and not empty.
[[nodiscard]] bool has_contents(const std::filesystem::path& file);

/// Enough of a file to tell its kind. Empty unless it `has_contents`, since reading a pipe would consume it.
[[nodiscard]] std::string start_of(const std::filesystem::path& file);

}  // namespace outflank
