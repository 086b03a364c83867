#include "engine/platform/system.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace outflank::system {
namespace {

int descriptor(Handle file) {
    return static_cast<int>(file);
}

/// Repeats a call that a signal has interrupted.
template <class Call>
std::size_t checked(Call call) {
    for (;;) {
        if (const auto result = call(); result >= 0) return static_cast<std::size_t>(result);
        if (errno != EINTR) throw std::system_error(errno, std::generic_category());
    }
}

Handle duplicate(int standard) {
    return static_cast<Handle>(checked([&] { return ::fcntl(standard, F_DUPFD_CLOEXEC, 3); }));
}

}  // namespace

Handle open(const std::filesystem::path& path, Access access) {
    constexpr std::array by_access{O_RDONLY, O_WRONLY | O_CREAT | O_APPEND, O_WRONLY | O_CREAT | O_EXCL};
    const int flags = by_access.at(static_cast<std::size_t>(access)) | O_CLOEXEC;
    return static_cast<Handle>(checked([&] { return ::open(path.c_str(), flags, 0666); }));
}

Handle open_standard_input() {
    return duplicate(STDIN_FILENO);
}

Handle open_standard_output() {
    return duplicate(STDOUT_FILENO);
}

void close(Handle file) {
    ::close(descriptor(file));
}

std::size_t read(Handle file, std::span<char> buffer) {
    return checked([&] { return ::read(descriptor(file), buffer.data(), buffer.size()); });
}

std::size_t write_at_end(Handle file, std::string_view bytes) {
    return checked([&] { return ::write(descriptor(file), bytes.data(), bytes.size()); });
}

std::size_t write_at_start(Handle file, std::string_view bytes) {
    return checked([&] { return ::pwrite(descriptor(file), bytes.data(), bytes.size(), 0); });
}

std::optional<std::size_t> size_of(Handle file) {
    const off_t end = ::lseek(descriptor(file), 0, SEEK_END);
    return end >= 0 ? std::optional(static_cast<std::size_t>(end)) : std::nullopt;
}

void truncate(Handle file, std::size_t size) {
    checked([&] { return ::ftruncate(descriptor(file), static_cast<off_t>(size)); });
}

void flush_to_disk(Handle file) {
    checked([&] { return ::fsync(descriptor(file)); });
}

bool try_lock(Handle file) {
    return ::flock(descriptor(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

Handle lock_folder(const std::filesystem::path& folder) {
    const Handle opened = open(folder, Access::read);
    while (::flock(descriptor(opened), LOCK_EX) != 0 && errno == EINTR) {
    }
    return opened;
}

void replace(const std::filesystem::path& target, const std::filesystem::path& replacement) {
    checked([&] { return ::rename(replacement.c_str(), target.c_str()); });
}

std::filesystem::path config_home() {
    const char* base = std::getenv("XDG_CONFIG_HOME");
    if (base != nullptr && *base != '\0') return base;
    const char* home = std::getenv("HOME");
    return std::filesystem::path(home != nullptr ? home : ".") / ".config";
}

}  // namespace outflank::system
