#pragma once

#include <cstddef>

/// What the module imports from JavaScript. The definitions are in host.js.
extern "C" {

bool host_is_cancelled();

void host_send_partial(const char* reply, std::size_t size);

/// Writes `bytes`, which are in `encoding`, to `text` as UTF-8, and returns its size.
std::size_t host_decode(const char* encoding, const char* bytes, std::size_t size, char* text,
                        std::size_t room);
}
