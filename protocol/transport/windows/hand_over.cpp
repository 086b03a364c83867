#include "protocol/transport/hand_over.hpp"

#include <cstdlib>

#include "engine/base/error.hpp"
#include "protocol/transport/windows/launch.hpp"

namespace outflank {

/// A process cannot be replaced here, so this one waits for the other and passes its status on.
void hand_over_to(std::string_view neighbour, char** /*words*/) {
    constexpr DWORD longest_path = 32768;
    std::wstring own_path(longest_path, L'\0');
    own_path.resize(::GetModuleFileNameW(nullptr, own_path.data(), longest_path));
    std::filesystem::path program = own_path;
    if (program.stem() == neighbour) return;
    try {
        const Launched other = launch({.file = program.replace_filename(neighbour) += ".exe",
                                       .command_line = ::GetCommandLineW(),
                                       .input = ::GetStdHandle(STD_INPUT_HANDLE),
                                       .output = ::GetStdHandle(STD_OUTPUT_HANDLE),
                                       .errors = ::GetStdHandle(STD_ERROR_HANDLE)});
        // Ctrl-C reaches both, and is the other's to act on.
        ::SetConsoleCtrlHandler(nullptr, TRUE);
        ::WaitForSingleObject(other.process.get(), INFINITE);
        DWORD status = 1;
        ::GetExitCodeProcess(other.process.get(), &status);
        std::_Exit(static_cast<int>(status));
    } catch (const Error&) {
        // This program does the same work, more slowly.
    }
}

}  // namespace outflank
