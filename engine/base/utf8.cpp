#include "engine/base/utf8.hpp"

#include <boost/locale/utf.hpp>
#include <unicode/ucnv.h>

#include "engine/base/error.hpp"

namespace outflank {

std::string transcode(std::string_view bytes, const char* from, const char* to) {
    std::string text(3 * bytes.size(), '\0');
    UErrorCode status = U_ZERO_ERROR;
    const int size = ucnv_convert(to, from, text.data(), static_cast<int>(text.size()), bytes.data(),
                                  static_cast<int>(bytes.size()), &status);
    if (status > U_ZERO_ERROR) throw Error("cannot convert text from {}: {}", from, u_errorName(status));
    text.resize(static_cast<std::size_t>(size));
    return text;
}

std::string as_utf8(std::string_view bytes) {
    return transcode(bytes, "UTF-8") == bytes ? std::string(bytes) : transcode(bytes, "windows-1252");
}

std::string one_line(std::string_view bytes) {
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
