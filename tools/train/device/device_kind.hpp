#pragma once

#include <cstdint>
#include <string_view>

namespace outflank::trainer {

enum class DeviceKind : std::uint8_t { cpu, cuda };

/// The names are `cpu`, `cuda` and `auto`, which is a GPU if there is one. Asking for a GPU that cannot be
/// used is an Error that says why.
[[nodiscard]] DeviceKind choose_device(std::string_view name);

}  // namespace outflank::trainer
