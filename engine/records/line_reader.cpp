#include "engine/records/line_reader.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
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
    decode(text);
}

void LineReader::detect_encoding() {
    const std::string_view start = undecoded_;
    const auto is_text = [&](std::size_t i) { return start[i] >= ' ' || is_space(start[i]); };
    const bool has_mark = start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff");
    encoding_ = Encoding::bytes;
    if (has_mark) {
        encoding_ = start.front() == '\xff' ? Encoding::utf16_little : Encoding::utf16_big;
    } else if (start.size() >= 4 && is_text(0) && start[1] == 0 && is_text(2) && start[3] == 0) {
        encoding_ = Encoding::utf16_little;
    } else if (start.size() >= 4 && start[0] == 0 && is_text(1) && start[2] == 0 && is_text(3)) {
        encoding_ = Encoding::utf16_big;
    }
    const std::size_t mark = has_mark ? 2 : start.size() - without_bom(start).size();
    bytes_before_buffer_ += mark;
    undecoded_.erase(0, mark);
}

void LineReader::decode(std::string_view bytes) {
    undecoded_ += bytes;
    if (encoding_ == Encoding::unknown) detect_encoding();
    if (encoding_ == Encoding::bytes) {
        buffer_ += undecoded_;
        undecoded_.clear();
        return;
    }
    const std::size_t high = encoding_ == Encoding::utf16_big ? 0 : 1;
    const auto unit = [&](std::size_t at) {
        return static_cast<char32_t>(static_cast<unsigned char>(undecoded_[at + high]) << 8 |
                                     static_cast<unsigned char>(undecoded_[at + 1 - high]));
    };
    std::size_t done = 0;
    for (; done + 2 <= undecoded_.size(); done += 2) {
        char32_t character = unit(done);
        const bool leads_pair = character >> 10 == 0x36;
        if (leads_pair && done + 4 > undecoded_.size()) break;
        if (leads_pair && unit(done + 2) >> 10 == 0x37)
            character = 0x10000 + ((character & 0x3ff) << 10 | (unit(done += 2) & 0x3ff));
        append_utf8(buffer_, character);
    }
    undecoded_.erase(0, done);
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
    decode({chunk.data(), size});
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
