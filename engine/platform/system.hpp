#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

/// What files.cpp needs beyond the C runtime's descriptors and std::filesystem, in a version for each system.
/// As in the runtime, a call that fails returns -1 and sets `errno`. Child processes inherit no descriptor.
///
/// Boost's portable calls will not do here. A file of Boost.Iostreams is inherited, and cannot be created
/// only if it is new. A lock of Boost.Interprocess does not keep out another thread, is lost when its file is
/// read and closed, and on Windows keeps out readers.
namespace outflank::system {

enum class Access : std::uint8_t {
    read,
    append,  ///< The file is created if need be.
    create   ///< The file must be new.
};

[[nodiscard]] int open(const std::filesystem::path& path, Access access);

/// Opens a standard stream again, for bytes and not for text.
[[nodiscard]] int duplicate(int descriptor);

/// Returns a path to the file that a descriptor has open, if it has one.
[[nodiscard]] std::filesystem::path path_of(int descriptor);

/// Returns a descriptor by which the folder can be locked.
[[nodiscard]] int open_to_lock(const std::filesystem::path& folder);

/// Returns how many bytes were read. Threads, and processes after a fork, may share the descriptor.
[[nodiscard]] std::ptrdiff_t read_at(int descriptor, std::uint64_t offset, char* buffer, unsigned size);

/// Whether a new file can be renamed over one that somebody has open.
[[nodiscard]] bool can_replace_open_file();

int flush_to_disk(int descriptor);

enum class Lock : std::uint8_t { wait, try_once, try_shared };

/// The lock lasts until the descriptor is closed. If another holds it, `errno` is EWOULDBLOCK.
int lock(int descriptor, Lock kind);

/// Returns where programs keep the user's settings. As its specification says, a relative `$XDG_CONFIG_HOME`
/// does not count.
[[nodiscard]] std::filesystem::path config_home();

/// Returns where programs keep the user's larger files. `$XDG_DATA_HOME` counts in the same way.
[[nodiscard]] std::filesystem::path data_home();

}  // namespace outflank::system
