#include "engine/platform/system.hpp"

#include <array>
#include <cstdlib>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace outflank::system {
namespace {

std::filesystem::path xdg_folder(const char* variable, const char* usual_in_home) {
    if (const char* base = std::getenv(variable); base != nullptr && *base == '/') return base;
    const char* home = std::getenv("HOME");
    return std::filesystem::path(home != nullptr ? home : ".") / usual_in_home;
}

}  // namespace

int open(const std::filesystem::path& path, Access access) {
    constexpr std::array by_access{O_RDONLY, O_WRONLY | O_CREAT | O_APPEND, O_WRONLY | O_CREAT | O_EXCL};
    return ::open(path.c_str(), by_access.at(static_cast<std::size_t>(access)) | O_CLOEXEC, 0666);
}

int duplicate(int descriptor) {
    return ::fcntl(descriptor, F_DUPFD_CLOEXEC, 3);
}

std::filesystem::path path_of(int descriptor) {
    return "/dev/fd/" + std::to_string(descriptor);
}

int open_to_lock(const std::filesystem::path& folder) {
    return open(folder, Access::read);
}

std::ptrdiff_t read_at(int descriptor, std::uint64_t offset, char* buffer, unsigned size) {
    return ::pread(descriptor, buffer, size, static_cast<off_t>(offset));
}

bool can_replace_open_file() {
    return true;
}

int flush_to_disk(int descriptor) {
    return ::fsync(descriptor);
}

int lock(int descriptor, Lock kind) {
    constexpr std::array by_kind{LOCK_EX, LOCK_EX | LOCK_NB, LOCK_SH | LOCK_NB};
    return ::flock(descriptor, by_kind.at(static_cast<std::size_t>(kind)));
}

std::filesystem::path config_home() {
    return xdg_folder("XDG_CONFIG_HOME", ".config");
}

std::filesystem::path data_home() {
    return xdg_folder("XDG_DATA_HOME", ".local/share");
}

}  // namespace outflank::system
