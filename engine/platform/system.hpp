#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

/// The few calls that files.hpp is built on, in a version for each system. A failure is a std::system_error.
namespace outflank::system {

/// A descriptor, or what Windows has instead. Child processes do not inherit one.
enum class Handle : std::intptr_t {};

enum class Access : std::uint8_t {
    read,
    append,  ///< Creates the file if need be.
    create   ///< The file must be new.
};

[[nodiscard]] Handle open(const std::filesystem::path& path, Access access);
[[nodiscard]] Handle open_standard_input();
[[nodiscard]] Handle open_standard_output();
void close(Handle file);

// Each returns how many bytes it managed.
[[nodiscard]] std::size_t read(Handle file, std::span<char> buffer);
[[nodiscard]] std::size_t write_at_end(Handle file, std::string_view bytes);
[[nodiscard]] std::size_t write_at_start(Handle file, std::string_view bytes);

/// A pipe has none.
[[nodiscard]] std::optional<std::size_t> size_of(Handle file);

void truncate(Handle file, std::size_t size);
void flush_to_disk(Handle file);

/// False if another process has the lock. A file system without locks refuses nobody.
[[nodiscard]] bool try_lock(Handle file);

/// Waits for the lock, which lasts until the result is closed.
[[nodiscard]] Handle lock_folder(const std::filesystem::path& folder);

/// In one step, even if either file is open.
void replace(const std::filesystem::path& target, const std::filesystem::path& replacement);

/// Where programs keep the user's settings.
[[nodiscard]] std::filesystem::path config_home();

}  // namespace outflank::system
