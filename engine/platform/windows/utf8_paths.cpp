#include <array>
#include <cwchar>
#include <utility>

#include <boost/nowide/utf/utf.hpp>

/// All our text is UTF-8, but GCC before 12.3 turns a string into a path by `mbrtowc`, which knows only the C
/// runtime's code pages (its bug 95048). The linker puts this in its place.
extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* bytes, std::size_t size,
                                      std::mbstate_t* state) {
    namespace utf = boost::nowide::utf;
    if (*state != 0) {
        *unit = static_cast<wchar_t>(std::exchange(*state, 0));
        return 1;
    }
    const char* next = bytes;
    const utf::code_point code = utf::utf_traits<char>::decode(next, bytes + size);
    if (!utf::is_valid_codepoint(code)) {
        *unit = static_cast<unsigned char>(*bytes);
        return 1;
    }
    // Each call must consume a byte and return one UTF-16 unit. So the last byte is left for a second call,
    // which returns the low surrogate.
    std::array<wchar_t, 2> units{};
    utf::utf_traits<wchar_t>::encode(code, units.data());
    *unit = units[0];
    *state = units[1];
    return static_cast<std::size_t>(next - bytes) - (units[1] != 0 ? 1 : 0);
}
