#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "engine/book/entry.hpp"

namespace outflank {

constexpr std::string_view book_magic = "OFLKBOOK";

/// Version 2 of a book's file: an index, and then the entries in blocks. A block is read and checked when it
/// is first needed, and kept, so a book of any size opens at once. Threads may share this object.
///
/// The file is not mapped, because a program whose mapped file is cut short or copied over is killed.
class BookBlocks {
public:
    /// Returns the bytes at an offset of the file, or as many of them as there are.
    using Source = std::function<std::string(std::uint64_t offset, std::size_t size)>;

    /// Reads the number of entries from a file's first `head_size` bytes. Empty unless the file is version 2.
    static constexpr std::size_t head_size = 16;
    [[nodiscard]] static std::optional<std::size_t> size_in(std::string_view head);

    /// Returns the index, which comes before `entries` in a file.
    [[nodiscard]] static std::string index_of(std::string_view entries);

    /// Checks the index and the length of the file. `name` is for the messages about damaged blocks.
    BookBlocks(Source source, std::string name);
    BookBlocks(const BookBlocks&) = delete;
    BookBlocks& operator=(const BookBlocks&) = delete;
    ~BookBlocks();

    /// Reads every block on another thread. The source is released once every block has been read.
    void read_in_background();

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] BookEntry operator[](std::size_t number) const;
    [[nodiscard]] std::optional<BookEntry> find(Board canonical_board) const;

private:
    [[nodiscard]] std::span<const BookEntry> block(std::size_t number) const;
    [[nodiscard]] std::vector<BookEntry> read_block(std::size_t number) const;

    std::string name_;
    std::size_t size_;
    std::vector<Board> first_boards_;
    std::vector<std::uint32_t> checksums_;

    mutable std::mutex mutex_;  ///< It guards the three members that follow.
    mutable Source source_;
    mutable std::vector<std::vector<BookEntry>> blocks_;
    mutable std::size_t blocks_read_ = 0;

    std::atomic<bool> is_closing_ = false;
    std::thread reader_;
};

}  // namespace outflank
