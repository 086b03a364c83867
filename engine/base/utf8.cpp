#include "engine/base/utf8.hpp"

#include <algorithm>
#include <bit>

namespace outflank {

void append_utf8(std::string& text, char32_t character) {
    if (character < 0x80) {
        text += static_cast<char>(character);
        return;
    }
    int trailing = character < 0x800 ? 1 : 2;
    if (character >= 0x10000) trailing = 3;
    text += static_cast<char>((0xff80U >> trailing) | (character >> 6 * trailing));
    while (trailing-- > 0) text += static_cast<char>(0x80 | ((character >> 6 * trailing) & 0x3f));
}

Character first_character(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) return {lead, 1};
    const std::string_view bytes =
        text.substr(0, static_cast<std::size_t>(std::min(std::countl_one(lead), 4)));
    char32_t code = lead & (0x7fU >> bytes.size());
    for (const char byte : bytes.substr(1)) code = code << 6 | (static_cast<unsigned char>(byte) & 0x3f);
    // Only a well-formed character is written again as the same bytes.
    std::string again;
    append_utf8(again, code);
    const bool is_character =
        code < 0xd800 || (code >= 0xe000 && code < 0xfffe) || (code >= 0x10000 && code < 0x110000);
    return again == bytes && is_character ? Character{code, bytes.size()} : Character{lead, 1};
}

std::string as_utf8(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const Character character = first_character(text);
        append_utf8(result, character.code);
        text.remove_prefix(character.size);
    }
    return result;
}

std::string one_line(std::string_view text) {
    std::string line = as_utf8(text);
    std::ranges::replace_if(
        line, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
    return line;
}

}  // namespace outflank
