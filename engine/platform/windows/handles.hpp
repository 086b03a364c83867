#pragma once

#include <windows.h>

#include "engine/platform/system.hpp"

namespace outflank::system {

inline HANDLE native(Handle handle) {
    return reinterpret_cast<HANDLE>(handle);  // NOLINT(performance-no-int-to-ptr): it was one.
}

inline Handle portable(HANDLE handle) {
    return static_cast<Handle>(reinterpret_cast<std::intptr_t>(handle));
}

}  // namespace outflank::system
