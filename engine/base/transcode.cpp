#include <unicode/ucnv.h>

#include "engine/base/error.hpp"
#include "engine/base/utf8.hpp"

// This has a file to itself because the WebAssembly build leaves it out, and uses its host's converters.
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

}  // namespace outflank
