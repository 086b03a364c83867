#pragma once

// What the engine takes for granted and Emscripten's libc++ lacks. The build puts this ahead of every source.
#include <version>

// The engine keeps iterators of arrays and string views in pointers, which they are in the usual ABIs.
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW

// Before version 20, it parses only integers.
#if _LIBCPP_VERSION < 200000
#include <charconv>

#include <fast_float/fast_float.h>

namespace std {

inline from_chars_result from_chars(const char* first, const char* last, double& value) {
    const auto [end, problem] = fast_float::from_chars(first, last, value);
    return {end, problem};
}

}  // namespace std
#endif
