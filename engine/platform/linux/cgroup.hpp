#pragma once

#include <filesystem>
#include <optional>

namespace outflank::system {

/// Returns the CPU quota of this process's control group in cores, rounded up, if it has one. A group's
/// ancestors limit it too. Both versions of Linux's cgroups are read, from the file system under `root`.
[[nodiscard]] std::optional<int> cgroup_core_limit(const std::filesystem::path& root = "/");

}  // namespace outflank::system
