#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/book/entry.hpp"

namespace outflank {

class BookBlocks;

/// A book of up to this many entries is read and checked whole when it is opened.
constexpr std::size_t most_entries_read_whole = 65'536;

/// The entries of one file, sorted by board. A copy of this object shares them. Those of a large book are
/// read as they are needed, so any call may find damage and throw an Error.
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

    /// Returns the bytes that `save` would write.
    [[nodiscard]] std::string encode() const;

    /// A hash of the entries, whichever version of the file they were read from.
    [[nodiscard]] std::string content_hash() const;

    /// Replaces the file atomically.
    void save(const std::filesystem::path& path) const;

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] BookEntry operator[](std::size_t number) const;
    [[nodiscard]] std::optional<BookEntry> find(Board canonical_board) const;

private:
    /// Returns the same book with all its entries in `entries_`.
    [[nodiscard]] BookFile in_memory() const;

    std::shared_ptr<const void> storage_;
    std::string_view entries_;
    std::shared_ptr<const BookBlocks> blocks_;  ///< If this is set, it has the entries.
};

}  // namespace outflank
