#include "engine/base/utf8.hpp"

#include <boost/locale/utf.hpp>
#include <unicode/utf.h>

#include "engine/base/text.hpp"

namespace outflank {

const char* guess_encoding(std::string_view bytes) {
    // UTF-16 has a byte-order mark, or else a zero byte in each of its first two characters.
    const auto is_padded = [&](std::size_t at) {
        return bytes.size() >= 4 && bytes[at] == 0 && bytes[at + 2] == 0 && bytes[1 - at] != 0 &&
               bytes[3 - at] != 0;
    };
    if (bytes.starts_with("\xff\xfe") || is_padded(1)) return "UTF-16LE";
    if (bytes.starts_with("\xfe\xff") || is_padded(0)) return "UTF-16BE";
    if (is_ascii(bytes) || transcode(bytes, "UTF-8") == bytes) return "UTF-8";

    // `Ren\xe9e` is valid in both Shift-JIS and Windows-1252. But Japanese is full of the bytes 81 to 9F,
    // while Western text uses only those from 91 up, for a quote or a dash between ASCII characters.
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const auto byte = static_cast<unsigned char>(bytes[i]);
        if (byte < 0x81 || byte > 0x9f || (byte > 0x90 && is_ascii(bytes.substr(i + 1, 2)))) continue;
        const std::string text = transcode(bytes, "windows-31j");
        if (text.find("\ufffd") == std::string::npos && text.find('\x1a') == std::string::npos)
            return "windows-31j";
        break;
    }
    return "windows-1252";
}

std::string as_utf8(std::string_view bytes) {
    return is_ascii(bytes) ? std::string(bytes) : transcode(bytes, guess_encoding(bytes));
}

std::string one_line(std::string_view bytes) {
    if (is_printable(bytes)) return std::string(bytes);
    const std::string text = as_utf8(bytes);
    std::string line;
    for (std::string_view rest = text; !rest.empty();) {
        const auto [code, size] = first_character(rest);
        const bool is_control = code < ' ' || (code >= 0x7f && code <= 0x9f);
        line += is_control || U_IS_UNICODE_NONCHAR(code) ? " " : rest.substr(0, size);
        rest.remove_prefix(size);
    }
    return line;
}

Character first_character(std::string_view text) {
    const char* end = text.data();
    const char32_t code = boost::locale::utf::utf_traits<char>::decode(end, end + text.size());
    return {boost::locale::utf::is_valid_codepoint(code) ? code : U'\ufffd',
            static_cast<std::size_t>(end - text.data())};
}

}  // namespace outflank
