#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/time.hpp"

namespace outflank {

using Deadline = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

struct Program {
    std::vector<std::string> words;  ///< The program and its arguments. No shell is involved.
    std::filesystem::path folder{};  ///< Where it runs, and what a relative program path starts from.
};

/// A running program, spoken to in lines. It and whatever it starts die with this object, or with our
/// process, however that ends. On Linux the program itself also dies with the thread that made it.
class ChildProcess {
public:
    enum class Status : std::uint8_t { ok, closed, timed_out, too_long, stopped };

    /// It is given each line of the program's stderr, a long one in pieces, during the calls below. It must
    /// not throw.
    using ErrorListener = std::function<void(std::string_view)>;

    /// It is an Error if the program cannot be started.
    ChildProcess(const Program& program, std::stop_token stop, ErrorListener on_error_line = {});
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    [[nodiscard]] Status write(std::string_view text, Deadline deadline);
    [[nodiscard]] Status read_line(std::string& line, Deadline deadline);

    /// Closes its input, gives it a moment to end, and says how it did.
    std::string finish();

    /// Returns the processor time that it has used, with all its threads and whatever it has started.
    [[nodiscard]] Seconds cpu_time() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Returns the file that would be run. It is an Error if there is none.
[[nodiscard]] std::filesystem::path locate(const Program& program);

}  // namespace outflank
