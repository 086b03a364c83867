#include "bindings/javascript/wasm/host.hpp"
#include "engine/base/error.hpp"
#include "engine/base/utf8.hpp"

// JavaScript has converters already, so this stands in for engine/base/transcode.cpp and ICU.
namespace outflank {

std::string transcode(std::string_view bytes, const char* from, const char* to) {
    // Only the writer of WTHOR files asks for another encoding, and no request writes a file.
    if (std::string_view(to) != "UTF-8") throw Error("this build cannot convert text to {}", to);
    std::string text(3 * bytes.size(), '\0');
    text.resize(host_decode(from, bytes.data(), bytes.size(), text.data(), text.size()));
    return text;
}

}  // namespace outflank
