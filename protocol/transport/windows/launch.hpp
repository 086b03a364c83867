#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include <windows.h>

namespace outflank {

struct HandleCloser {
    void operator()(HANDLE handle) const { ::CloseHandle(handle); }
};

using OwnedHandle = std::unique_ptr<void, HandleCloser>;

struct Launch {
    std::filesystem::path file;
    std::wstring command_line;
    std::filesystem::path folder{};
    HANDLE input;
    HANDLE output;
    HANDLE errors;
    DWORD flags = 0;
};

/// Closing `job` kills the process and whatever it has started. So does our own end, however it comes.
struct Launched {
    OwnedHandle process;
    OwnedHandle job;
};

/// It is an Error if the program cannot be started.
[[nodiscard]] Launched launch(Launch plan);

}  // namespace outflank
