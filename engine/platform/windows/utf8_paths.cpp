#include <cwchar>
#include <utility>

#include "engine/base/utf8.hpp"

/// All our text is UTF-8, but GCC before 12.3 turns a string into a path by `mbrtowc`, which knows only the C
/// runtime's code pages (its bug 95048). The linker puts this in its place.
extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* bytes, std::size_t size,
                                      std::mbstate_t* state) {
    constexpr char32_t first_of_two_units = 0x10000;
    if (*state != 0) {
        *unit = static_cast<wchar_t>(std::exchange(*state, 0));
        return 1;
    }
    const outflank::Character character = outflank::first_character({bytes, size});
    if (character.code < first_of_two_units) {
        *unit = static_cast<wchar_t>(character.code);
        return character.size;
    }
    // A call gives one unit and must take a byte, so the second of a pair waits with the last byte.
    const char32_t offset = character.code - first_of_two_units;
    *unit = static_cast<wchar_t>(0xd800 + (offset >> 10));
    *state = static_cast<std::mbstate_t>(0xdc00 + (offset & 0x3ff));
    return character.size - 1;
}
