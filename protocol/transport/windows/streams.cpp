#include "protocol/transport/streams.hpp"

#include <algorithm>

#include <windows.h>
// This header needs windows.h first.
#include <winternl.h>

namespace outflank {
namespace {

HANDLE handle_of(Stream stream) {
    return ::GetStdHandle(stream == Stream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

}  // namespace

void prepare_streams() {
    for (const Stream stream : {Stream::output, Stream::errors}) {
        DWORD mode = 0;
        if (::GetConsoleMode(handle_of(stream), &mode) == 0) continue;
        ::SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        ::SetConsoleOutputCP(CP_UTF8);
    }
}

std::error_code write_all(Stream stream, std::string_view text) {
    constexpr std::size_t most_at_once = std::size_t{1} << 20;
    for (DWORD written = 0; !text.empty(); text.remove_prefix(written)) {
        const auto size = static_cast<DWORD>(std::min(text.size(), most_at_once));
        if (::WriteFile(handle_of(stream), text.data(), size, &written, nullptr) != 0) continue;
        const DWORD cause = ::GetLastError();
        if (cause == ERROR_BROKEN_PIPE || cause == ERROR_NO_DATA || cause == ERROR_PIPE_NOT_CONNECTED)
            return std::make_error_code(std::errc::broken_pipe);
        return {static_cast<int>(cause), std::system_category()};
    }
    return {};
}

/// Windows does not signal a closed pipe. The usual test, an empty write, looks to some readers like the end
/// of the file.
bool wait_for_output_to_close() {
    constexpr ULONG connected = 3;
    for (;; ::Sleep(100)) {
        IO_STATUS_BLOCK status{};
        FILE_PIPE_LOCAL_INFORMATION pipe{};
        if (::NtQueryInformationFile(handle_of(Stream::output), &status, &pipe, sizeof(pipe),
                                     FilePipeLocalInformation) != 0)
            break;
        if (pipe.NamedPipeState != connected) return true;
    }
    // Stdout is not a pipe, so there is nothing to watch. The thread must stay alive all the same: if a
    // detached thread ends at once, winpthreads may fail to start the next thread.
    ::Sleep(INFINITE);
    return false;
}

bool is_terminal(Stream stream) {
    DWORD mode = 0;
    return ::GetConsoleMode(handle_of(stream), &mode) != 0 &&
           (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

bool terminal_has_unicode() {
    return ::GetConsoleOutputCP() == CP_UTF8;
}

std::optional<std::size_t> terminal_width() {
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    if (::GetConsoleScreenBufferInfo(handle_of(Stream::errors), &screen) == 0) return std::nullopt;
    return static_cast<std::size_t>(screen.srWindow.Right - screen.srWindow.Left + 1);
}

}  // namespace outflank
