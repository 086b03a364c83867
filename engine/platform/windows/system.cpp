#include "engine/platform/system.hpp"

#include <array>
#include <cstdlib>
#include <system_error>

#include "engine/platform/windows/handles.hpp"

namespace outflank::system {
namespace {

/// Where a cause has a POSIX name it gets that, so that messages are the same everywhere.
void check(bool succeeded) {
    if (succeeded) return;
    const std::error_condition cause =
        std::system_category().default_error_condition(static_cast<int>(::GetLastError()));
    throw std::system_error(cause.value(), cause.category());
}

Handle duplicate(DWORD standard) {
    HANDLE copy = nullptr;
    check(::DuplicateHandle(::GetCurrentProcess(), ::GetStdHandle(standard), ::GetCurrentProcess(), &copy, 0,
                            FALSE, DUPLICATE_SAME_ACCESS) != 0);
    return portable(copy);
}

bool seek(Handle file, DWORD origin, std::size_t offset = 0) {
    LARGE_INTEGER distance{};
    distance.QuadPart = static_cast<LONGLONG>(offset);
    return ::GetFileType(native(file)) == FILE_TYPE_DISK &&
           ::SetFilePointerEx(native(file), distance, nullptr, origin) != 0;
}

DWORD at_most_a_gibibyte(std::size_t size) {
    return static_cast<DWORD>(std::min(size, std::size_t{1} << 30));
}

std::size_t write_at(Handle file, DWORD origin, std::string_view bytes) {
    seek(file, origin);
    DWORD written = 0;
    check(::WriteFile(native(file), bytes.data(), at_most_a_gibibyte(bytes.size()), &written, nullptr) != 0);
    return written;
}

/// A lock here also keeps readers out, so it is on a byte far beyond the end.
bool lock(Handle file, DWORD flags) {
    OVERLAPPED place{};
    place.OffsetHigh = 1U << 30;
    return ::LockFileEx(native(file), LOCKFILE_EXCLUSIVE_LOCK | flags, 0, 1, 0, &place) != 0;
}

}  // namespace

Handle open(const std::filesystem::path& path, Access access) {
    constexpr std::array<DWORD, 3> by_access{OPEN_EXISTING, OPEN_ALWAYS, CREATE_NEW};
    HANDLE file =
        ::CreateFileW(path.c_str(), access == Access::read ? GENERIC_READ : GENERIC_WRITE,
                      FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                      by_access.at(static_cast<std::size_t>(access)), FILE_ATTRIBUTE_NORMAL, nullptr);
    check(file != INVALID_HANDLE_VALUE);  // NOLINT(performance-no-int-to-ptr): the system's own macro.
    return portable(file);
}

Handle open_standard_input() {
    return duplicate(STD_INPUT_HANDLE);
}

Handle open_standard_output() {
    return duplicate(STD_OUTPUT_HANDLE);
}

void close(Handle file) {
    ::CloseHandle(native(file));
}

std::size_t read(Handle file, std::span<char> buffer) {
    DWORD got = 0;
    // The end of a pipe comes as an error.
    check(::ReadFile(native(file), buffer.data(), at_most_a_gibibyte(buffer.size()), &got, nullptr) != 0 ||
          ::GetLastError() == ERROR_BROKEN_PIPE || ::GetLastError() == ERROR_HANDLE_EOF);
    return got;
}

std::size_t write_at_end(Handle file, std::string_view bytes) {
    return write_at(file, FILE_END, bytes);
}

std::size_t write_at_start(Handle file, std::string_view bytes) {
    return write_at(file, FILE_BEGIN, bytes);
}

std::optional<std::size_t> size_of(Handle file) {
    LARGE_INTEGER size{};
    if (::GetFileType(native(file)) != FILE_TYPE_DISK || ::GetFileSizeEx(native(file), &size) == 0)
        return std::nullopt;
    return static_cast<std::size_t>(size.QuadPart);
}

void truncate(Handle file, std::size_t size) {
    check(seek(file, FILE_BEGIN, size) && ::SetEndOfFile(native(file)) != 0);
}

void flush_to_disk(Handle file) {
    check(::FlushFileBuffers(native(file)) != 0);
}

bool try_lock(Handle file) {
    return lock(file, LOCKFILE_FAIL_IMMEDIATELY) || ::GetLastError() != ERROR_LOCK_VIOLATION;
}

Handle lock_folder(const std::filesystem::path& folder) {
    // A folder cannot be locked, so an empty file in it stands in.
    const Handle opened = open(folder / ".outflank-lock", Access::append);
    lock(opened, 0);
    return opened;
}

void replace(const std::filesystem::path& target, const std::filesystem::path& replacement) {
    // Another engine or a virus scanner may be reading the target, but not for long.
    constexpr int attempts = 40;
    for (int attempt = 1; ::MoveFileExW(replacement.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) == 0;
         ++attempt) {
        check(attempt < attempts &&
              (::GetLastError() == ERROR_ACCESS_DENIED || ::GetLastError() == ERROR_SHARING_VIOLATION));
        ::Sleep(25);
    }
}

std::filesystem::path config_home() {
    for (const wchar_t* name : {L"XDG_CONFIG_HOME", L"APPDATA"}) {
        const wchar_t* folder = ::_wgetenv(name);
        if (folder != nullptr && *folder != L'\0') return folder;
    }
    return ".";
}

}  // namespace outflank::system
