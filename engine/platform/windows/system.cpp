#include "engine/platform/system.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include <fcntl.h>
#include <io.h>
#include <windows.h>

namespace outflank::system {
namespace {

HANDLE handle_of(int descriptor) {
    return reinterpret_cast<HANDLE>(::_get_osfhandle(descriptor));  // NOLINT(performance-no-int-to-ptr)
}

/// Sets `errno` from Windows' last error, so that messages are the same on every system.
int fail() {
    const auto cause = static_cast<int>(::GetLastError());
    errno = cause == ERROR_LOCK_VIOLATION ? EWOULDBLOCK
                                          : std::system_category().default_error_condition(cause).value();
    return -1;
}

int descriptor_of(HANDLE handle, int flags) {
    const auto number = reinterpret_cast<std::intptr_t>(handle);
    return number == -1 ? fail() : ::_open_osfhandle(number, flags | _O_NOINHERIT);
}

std::filesystem::path first_folder_among(std::initializer_list<const wchar_t*> variables) {
    for (const wchar_t* name : variables) {
        const wchar_t* folder = ::_wgetenv(name);
        if (folder != nullptr && std::filesystem::path(folder).is_absolute()) return folder;
    }
    return ".";
}

}  // namespace

/// The runtime's own `open` would keep the file from being renamed or removed.
int open(const std::filesystem::path& path, Access access) {
    constexpr std::array<DWORD, 3> by_access{OPEN_EXISTING, OPEN_ALWAYS, CREATE_NEW};
    HANDLE file =
        ::CreateFileW(path.c_str(), access == Access::read ? GENERIC_READ : GENERIC_WRITE,
                      FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                      by_access.at(static_cast<std::size_t>(access)), FILE_ATTRIBUTE_NORMAL, nullptr);
    return descriptor_of(file, access == Access::append ? _O_APPEND : 0);
}

int duplicate(int descriptor) {
    HANDLE self = ::GetCurrentProcess();
    HANDLE copy = nullptr;
    if (::DuplicateHandle(self, handle_of(descriptor), self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS) == 0)
        return fail();
    return descriptor_of(copy, 0);
}

std::filesystem::path path_of(int descriptor) {
    constexpr DWORD longest_path = 32768;
    std::wstring path(longest_path, L'\0');
    path.resize(::GetFinalPathNameByHandleW(handle_of(descriptor), path.data(), longest_path, 0));
    return path;
}

/// Windows cannot lock a folder, so an empty file in the folder is locked instead.
int open_to_lock(const std::filesystem::path& folder) {
    return open(folder / ".outflank-lock", Access::append);
}

std::ptrdiff_t read_at(int descriptor, std::uint64_t offset, char* buffer, unsigned size) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    DWORD got = 0;
    if (::ReadFile(handle_of(descriptor), buffer, size, &got, &place) == 0 &&
        ::GetLastError() != ERROR_HANDLE_EOF)
        return fail();
    return got;
}

bool can_replace_open_file() {
    return false;
}

int flush_to_disk(int descriptor) {
    return ::_commit(descriptor);
}

/// A lock on Windows also blocks readers, so we lock one byte far beyond the end of the file.
int lock(int descriptor, Lock kind) {
    OVERLAPPED place{};
    place.OffsetHigh = 1U << 30;
    const DWORD flags = (kind == Lock::try_shared ? 0 : LOCKFILE_EXCLUSIVE_LOCK) |
                        (kind == Lock::wait ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
    return ::LockFileEx(handle_of(descriptor), flags, 0, 1, 0, &place) != 0 ? 0 : fail();
}

std::filesystem::path config_home() {
    return first_folder_among({L"XDG_CONFIG_HOME", L"APPDATA"});
}

std::filesystem::path data_home() {
    return first_folder_among({L"XDG_DATA_HOME", L"LOCALAPPDATA"});
}

}  // namespace outflank::system
