#include "protocol/transport/process.hpp"

#include <random>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/platform/windows/handles.hpp"
#include "protocol/transport/windows/launch.hpp"

namespace outflank {
namespace {

namespace asio = boost::asio;
namespace fs = std::filesystem;

/// Returns the child's end. Ours must be overlapped, for deadlines, and the child's must not, or its plain
/// reads and writes could fail. Only a named pipe allows that.
template <class Pipe>
OwnedHandle open_pipe(Pipe& ours) {
    constexpr DWORD buffer_size = 65536;
    std::random_device chance;
    const std::string name = fmt::format(R"(\\.\pipe\outflank-{:08x}{:08x})", chance(), chance());
    boost::system::error_code problem;
    ours.assign(::CreateNamedPipeA(name.c_str(),
                                   PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                   PIPE_REJECT_REMOTE_CLIENTS, 1, buffer_size, buffer_size, 0, nullptr),
                problem);
    OwnedHandle theirs(
        ::CreateFileA(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, OPEN_EXISTING, 0, nullptr));
    if (problem || ::GetFileType(theirs.get()) != FILE_TYPE_PIPE) throw Error("cannot make a pipe");
    return theirs;
}

/// A program splits its own command line. There a backslash escapes only in a run that leads to a quote.
std::string as_argument(std::string_view word) {
    if (!word.empty() && word.find_first_of(" \t\"") == std::string_view::npos) return std::string(word);
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char c : word) {
        if (c == '"') text.append(backslashes + 1, '\\');
        backslashes = c == '\\' ? backslashes + 1 : 0;
        text += c;
    }
    return text.append(backslashes, '\\') + '"';
}

}  // namespace

std::optional<fs::path> as_program(const fs::path& path) {
    std::error_code unreachable;
    for (const fs::path& file : {fs::path(path) += ".exe", path}) {
        if (fs::is_regular_file(file, unreachable)) return file;
    }
    return std::nullopt;
}

std::vector<fs::path> program_folders() {
    const wchar_t* path = ::_wgetenv(L"PATH");
    const std::string all = fs::path(path != nullptr ? path : L"").string();
    const std::vector<std::string_view> names = split(all, ';');
    return {names.begin(), names.end()};
}

Process::Process(const Program& program, asio::writable_pipe& to_child, asio::readable_pipe& from_child) {
    std::vector<std::string> words;
    words.reserve(program.words.size());
    for (const std::string& word : program.words) words.push_back(as_argument(word));
    const OwnedHandle input = open_pipe(to_child);
    const OwnedHandle output = open_pipe(from_child);
    const OwnedHandle nowhere(
        ::CreateFileA("NUL", GENERIC_WRITE, FILE_SHARE_WRITE, nullptr, OPEN_EXISTING, 0, nullptr));
    // A group of its own keeps Ctrl-C from it. A path is the library's way from UTF-8 to UTF-16.
    Launched child = launch({.file = locate(program),
                             .command_line = fs::path(join(words, " ")).wstring(),
                             .folder = program.folder,
                             .input = input.get(),
                             .output = output.get(),
                             .errors = nowhere.get(),
                             .flags = CREATE_NEW_PROCESS_GROUP});
    process_ = system::portable(child.process.release());
    group_ = system::portable(child.job.release());
}

Process::~Process() {
    ::CloseHandle(native(group_));
    ::TerminateProcess(native(process_), 1);
    ::WaitForSingleObject(native(process_), INFINITE);
    ::CloseHandle(native(process_));
}

std::optional<std::string> Process::ending() const {
    DWORD status = 0;
    if (::WaitForSingleObject(native(process_), 0) != WAIT_OBJECT_0) return std::nullopt;
    ::GetExitCodeProcess(native(process_), &status);
    return fmt::format("exited with status {}", status);
}

/// Of the whole job, since a program may hand its work over to another, as ours does.
Seconds Process::cpu_time() const {
    constexpr double ticks_per_second = 1e7;
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION used{};
    ::QueryInformationJobObject(native(group_), JobObjectBasicAccountingInformation, &used, sizeof(used),
                                nullptr);
    return Seconds(static_cast<double>(used.TotalUserTime.QuadPart + used.TotalKernelTime.QuadPart) /
                   ticks_per_second);
}

}  // namespace outflank
