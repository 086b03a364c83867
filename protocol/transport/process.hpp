#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/time.hpp"
#include "protocol/transport/boost_process.hpp"

namespace outflank {

/// What ChildProcess needs from each system: a program whose stdin, stdout and stderr are pipes. It and
/// whatever it starts die with this object, or with our process if that is killed.
class Process {
public:
    struct Launch {
        std::filesystem::path file;
        std::vector<std::string> arguments;
        std::filesystem::path folder;
    };

    /// A failure is a std::system_error.
    Process(const Launch& launch, bp::async_pipe& to_child, bp::async_pipe& from_child,
            bp::async_pipe& errors);

    /// Says how it ended, if it has.
    [[nodiscard]] std::optional<std::string> ending();

    [[nodiscard]] Seconds cpu_time();

private:
    bp::child child_;
#ifndef _WIN32
    bp::pipe lifeline_;  ///< Only we can write to it. Its end tells the watchdog that we have gone.
    bp::child watchdog_;
#endif
    bp::group group_;  ///< Destroyed first, before its leader's id can be reused.
};

}  // namespace outflank
