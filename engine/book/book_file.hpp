#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/book/entry.hpp"

namespace outflank {

/// The entries of one file, sorted by board. They are searched where they lie, so a large book opens
/// quickly, and a copy of this object shares them.
class BookFile {
public:
    /// Makes an empty book.
    BookFile() = default;

    /// The entries may come in any order, but no two may be for the same board.
    explicit BookFile(std::vector<BookEntry> entries);

    [[nodiscard]] static BookFile decode(std::string file);
    [[nodiscard]] static BookFile load(const std::filesystem::path& path);

    /// As `load`, but a file that is not there yet is an empty book.
    [[nodiscard]] static BookFile load_if_there(const std::filesystem::path& path);
    [[nodiscard]] static BookFile embedded();

    [[nodiscard]] std::string encode() const;

    [[nodiscard]] std::size_t size() const { return entries_.size() / sizeof(BookEntry); }
    [[nodiscard]] BookEntry operator[](std::size_t number) const;
    [[nodiscard]] std::optional<BookEntry> find(Board canonical_board) const;

private:
    std::shared_ptr<const std::string> storage_;
    std::string_view entries_;
};

}  // namespace outflank
