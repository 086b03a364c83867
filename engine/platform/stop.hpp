#pragma once

#include <stop_token>

namespace outflank {

/// Lets the JavaScript host request a stop. Only bindings/javascript defines it.
void poll_host();

/// Whether a search must stop. WebAssembly has no second thread that could request a stop, so this first
/// calls the host, which may request one.
[[nodiscard]] inline bool poll_stop(const std::stop_token& stop) {
#ifdef __EMSCRIPTEN__
    poll_host();
#endif
    return stop.stop_requested();
}

}  // namespace outflank
