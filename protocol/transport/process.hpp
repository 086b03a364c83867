#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <boost/asio/readable_pipe.hpp>
#include <boost/asio/writable_pipe.hpp>

#include "engine/platform/system.hpp"
#include "protocol/transport/child_process.hpp"

/// What ChildProcess needs from each system.
namespace outflank {

/// The file that `path` stands for, if it can be run.
[[nodiscard]] std::optional<std::filesystem::path> as_program(const std::filesystem::path& path);

/// Where a program is looked for if it is named without a folder.
[[nodiscard]] std::vector<std::filesystem::path> program_folders();

/// A program whose stdin and stdout are two pipes. It and whatever it starts die with this object.
class Process {
public:
    Process(const Program& program, boost::asio::writable_pipe& to_child,
            boost::asio::readable_pipe& from_child);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// How it ended, if it has.
    [[nodiscard]] std::optional<std::string> ending() const;

    [[nodiscard]] Seconds cpu_time() const;

private:
    system::Handle process_{};
    system::Handle group_{};  ///< The process and all that it starts.
};

}  // namespace outflank
