#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "engine/platform/files.hpp"

namespace outflank {

constexpr std::size_t longest_line = std::size_t{1} << 20;

struct TextLine {
    std::string text;  ///< Without its line break. Of a line that is too long, only the start.
    std::size_t number = 0;
    bool is_too_long = false;
    bool has_break = false;  ///< Only the last line of a file can lack one.

    /// Throws if the line is too long.
    void check_length() const;
};

/// Reads a file or a pipe a line at a time, in constant memory, and never waits for more than one line.
class LineReader {
public:
    explicit LineReader(File& file) : file_(file) {}

    [[nodiscard]] std::optional<TextLine> next();

    /// Whether `next` has a whole line ready.
    [[nodiscard]] bool has_buffered_line() const { return buffer_.find('\n', start_) != std::string::npos; }

    [[nodiscard]] std::size_t bytes_read() const { return bytes_before_buffer_ + start_; }

    /// Some of what lies ahead, without consuming it.
    [[nodiscard]] std::string_view peek();

private:
    void refill();

    File& file_;
    std::string buffer_;
    std::size_t start_ = 0;
    std::size_t bytes_before_buffer_ = 0;
    std::size_t lines_read_ = 0;
};

/// Drops a UTF-8 byte-order mark.
[[nodiscard]] std::string_view without_bom(std::string_view text);

}  // namespace outflank
