#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include "engine/platform/files.hpp"

namespace outflank {

/// The most bytes that a line, or one game of a collection, may take up.
constexpr std::size_t longest_line = std::size_t{1} << 20;

struct TextLine {
    std::string text;  ///< Without the line break. A line that is too long is cut.
    std::size_t number = 0;
    bool is_too_long = false;
    bool has_break = false;  ///< Only the last line of a file can lack one.

    /// Throws if the line is too long.
    void check_length() const;
};

/// Reads a file or a pipe in constant memory, and never waits for more than it is asked for. UTF-16 comes
/// out as UTF-8, a byte-order mark is dropped, and a line may end in LF, CRLF or CR.
class LineReader {
public:
    explicit LineReader(File& file) : file_(&file) {}
    explicit LineReader(std::string_view text);

    [[nodiscard]] std::optional<TextLine> next();

    /// Makes `line` the next one again.
    void put_back(TextLine line) { held_ = std::move(line); }

    /// Whether `next` has a whole line ready.
    [[nodiscard]] bool has_buffered_line() const {
        return held_ || buffer_.find('\n', start_) != std::string::npos;
    }

    /// Whether any part of the next line has arrived.
    [[nodiscard]] bool has_buffered_text() const { return held_ || start_ < buffer_.size(); }

    /// What lies ahead, without consuming it: at least `size` bytes, unless the input ends first.
    [[nodiscard]] std::string_view peek(std::size_t size = 1);

    /// Consumes bytes that `peek` has returned. This is for formats that are not made of lines.
    void skip(std::size_t size) { start_ += size; }

private:
    /// Returns false at the end of the input.
    bool refill();
    void take_bytes(std::string_view bytes);

    /// Returns whole characters, and keeps the start of any that the end of a read has cut in two.
    [[nodiscard]] std::string take_whole_utf16(std::string_view bytes);

    File* file_ = nullptr;
    const char* utf16_ = nullptr;  ///< The name of the encoding, if it is a form of UTF-16.
    std::string utf16_rest_;
    std::string buffer_;
    std::size_t start_ = 0;
    std::size_t bytes_before_buffer_ = 0;
    std::size_t lines_read_ = 0;
    bool may_end_break_ = false;  ///< The last line ended in a CR, whose LF may be yet to come.
    std::optional<TextLine> held_;
};

/// A whole text file, decoded as a LineReader does, with LF at the end of each line.
[[nodiscard]] std::string read_text(const std::filesystem::path& path);
[[nodiscard]] std::string decode_text(std::string_view bytes);

/// Drops a UTF-8 byte-order mark.
[[nodiscard]] std::string_view without_bom(std::string_view text);

}  // namespace outflank
