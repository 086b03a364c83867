#include "engine/records/line_reader.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/utf8.hpp"

namespace outflank {
namespace {

std::size_t find_break(std::string_view text) {
    const std::size_t feed = std::min(text.find('\n'), text.size());
    return std::min(text.substr(0, feed).find('\r'), feed);
}

}  // namespace

void TextLine::check_length() const {
    if (is_too_long) throw Error("the line is longer than {} bytes", longest_line);
}

LineReader::LineReader(std::string_view text) {
    take_bytes(text);
}

void LineReader::take_bytes(std::string_view bytes) {
    const bool is_start = bytes_before_buffer_ + buffer_.size() + utf16_rest_.size() == 0;
    if (is_start) {
        // Other encodings are left for each line to settle, since a collection may mix them.
        const char* const encoding = guess_encoding(bytes.substr(0, 4));
        if (std::string_view(encoding).starts_with("UTF-16")) utf16_ = encoding;
    }
    buffer_ += utf16_ == nullptr ? std::string(bytes) : transcode(take_whole_utf16(bytes), utf16_);
    if (is_start) skip(buffer_.size() - without_bom(buffer_).size());
}

std::string LineReader::take_whole_utf16(std::string_view bytes) {
    std::string whole = utf16_rest_.append(bytes);
    std::size_t size = whole.size() - whole.size() % 2;
    const std::size_t high_byte = std::string_view(utf16_) == "UTF-16BE" ? 2 : 1;
    if (size > 0 && (whole[size - high_byte] & 0xfc) == 0xd8) size -= 2;
    utf16_rest_ = whole.substr(size);
    return whole.erase(size);
}

bool LineReader::refill() {
    if (file_ == nullptr) return false;
    bytes_before_buffer_ += start_;
    buffer_.erase(0, std::exchange(start_, 0));
    std::array<char, 65536> chunk;
    // After a failure there is nothing more to read.
    File* const file = std::exchange(file_, nullptr);
    const std::size_t size = file->read_some(chunk.data(), chunk.size());
    if (size == 0) return false;
    file_ = file;
    take_bytes({chunk.data(), size});
    return true;
}

std::string_view LineReader::peek(std::size_t size) {
    while (buffer_.size() - start_ < size && refill()) {
    }
    return std::string_view(buffer_).substr(start_);
}

std::optional<TextLine> LineReader::next() {
    if (held_) return std::exchange(held_, std::nullopt);
    if (std::exchange(may_end_break_, false) && peek().starts_with('\n')) skip(1);
    if (peek().empty()) return std::nullopt;
    TextLine line{.text = {}, .number = ++lines_read_};
    for (std::string_view ahead = peek(); !ahead.empty(); ahead = peek()) {
        const std::string_view part = ahead.substr(0, find_break(ahead));
        const std::size_t room = longest_line - line.text.size();
        line.is_too_long = line.is_too_long || part.size() > room;
        line.text += part.substr(0, room);
        const std::string_view ending = ahead.substr(part.size(), 2);
        skip(part.size() + (ending == "\r\n" ? 2 : ending.substr(0, 1).size()));
        may_end_break_ = ending == "\r";
        line.has_break = !ending.empty();
        if (line.has_break) break;
    }
    return line;
}

std::string decode_text(std::string_view bytes) {
    LineReader reader(bytes);
    std::string text;
    while (const std::optional<TextLine> line = reader.next()) {
        at_place(fmt::format("line {}", line->number), [&] { line->check_length(); });
        text += line->text + '\n';
    }
    return text;
}

std::string read_text(const std::filesystem::path& path) {
    const std::string bytes = read_file(path);
    return at_place(path.string(), [&] { return decode_text(bytes); });
}

std::string_view without_bom(std::string_view text) {
    constexpr std::string_view mark = "\xef\xbb\xbf";
    return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

}  // namespace outflank
