#include "engine/formats/line_reader.hpp"

#include <algorithm>
#include <array>

#include "engine/base/error.hpp"

namespace outflank {

void TextLine::check_length() const {
    if (is_too_long) throw Error("the line is longer than {} bytes", longest_line);
}

void LineReader::refill() {
    bytes_before_buffer_ += buffer_.size();
    std::array<char, 65536> chunk;
    buffer_.assign(chunk.data(), file_.read_some(chunk.data(), chunk.size()));
    start_ = 0;
}

std::string_view LineReader::peek() {
    if (start_ == buffer_.size()) refill();
    return std::string_view(buffer_).substr(start_);
}

std::optional<TextLine> LineReader::next() {
    if (peek().empty()) return std::nullopt;
    TextLine line{.text = {}, .number = ++lines_read_};
    for (std::string_view ahead = peek(); !ahead.empty(); ahead = peek()) {
        const std::string_view part = ahead.substr(0, ahead.find('\n'));
        const std::size_t room = longest_line - line.text.size();
        line.is_too_long = line.is_too_long || part.size() > room;
        line.text += part.substr(0, room);
        start_ += std::min(part.size() + 1, ahead.size());
        line.has_break = part.size() < ahead.size();
        if (line.has_break) break;
    }
    if (line.text.ends_with('\r')) line.text.pop_back();
    if (line.number == 1) line.text = std::string(without_bom(line.text));
    return line;
}

std::string_view without_bom(std::string_view text) {
    constexpr std::string_view mark = "\xef\xbb\xbf";
    return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

}  // namespace outflank
