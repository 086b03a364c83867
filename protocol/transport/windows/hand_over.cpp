#include "protocol/transport/hand_over.hpp"

#include <cstdlib>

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
        bp::group job;
        bp::child other = launch_in(job, program.replace_filename(neighbour) += ".exe", ::GetCommandLineW(),
                                    0, (bp::std_in < stdin), (bp::std_out > stdout), (bp::std_err > stderr));
        // Ctrl-C reaches both, and is the other's to act on.
        ::SetConsoleCtrlHandler(nullptr, TRUE);
        other.wait();
        std::_Exit(other.exit_code());
    } catch (const bp::process_error&) {
        // This program does the same work, more slowly.
    }
}

}  // namespace outflank
