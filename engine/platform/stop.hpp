#pragma once

#include <stop_token>

namespace outflank {

/// Lets the JavaScript host request a stop. Only bindings/javascript defines it.
void poll_host();

/// How a search looks at its stop token. In WebAssembly no second thread could have triggered the token, so
/// the host is given its chance first.
[[nodiscard]] inline bool poll_stop(const std::stop_token& stop) {
#ifdef __EMSCRIPTEN__
    poll_host();
#endif
    return stop.stop_requested();
}

}  // namespace outflank
