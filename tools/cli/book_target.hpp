#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/base/time.hpp"
#include "engine/book/book.hpp"
#include "tools/cli/command_line.hpp"

namespace outflank::cli {

[[nodiscard]] Option book_option();
[[nodiscard]] Option standalone_option();

/// The base layer: the embedded book, or an empty one with `--standalone`.
[[nodiscard]] BookFile base_book_of(const CommandLine& line);

/// The book that a step of `outflank book` adds to.
class TargetBook {
public:
    explicit TargetBook(const CommandLine& line);

    [[nodiscard]] Book open() const;

    /// The same, but a missing file is an error and not an empty book.
    [[nodiscard]] Book open_existing() const;

    /// False, with a note on stderr, for the book itself or a file that was named before. Its games would
    /// otherwise count twice.
    [[nodiscard]] bool is_new_input(const std::string& path);

    void amend(const std::vector<BookEntry>& changes);

    /// A save rewrites the whole book, so saves are spaced out to take only a small share of a long job.
    [[nodiscard]] bool is_save_due() const { return since_save_.elapsed() > Seconds{3} + 20 * save_time_; }

    void report() const;

private:
    std::filesystem::path path_;
    BookFile base_;
    std::vector<std::filesystem::path> inputs_;
    Seconds save_time_{0};
    Stopwatch since_save_;
};

}  // namespace outflank::cli
