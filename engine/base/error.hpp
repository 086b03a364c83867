#pragma once

#include <stdexcept>
#include <string_view>
#include <utility>

#include <fmt/format.h>

namespace outflank {

/// Bad input or a failed operation. The message is for the user and names the cause.
class Error : public std::runtime_error {
public:
    template <class... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Runs `action`, and puts `place` (a file, a line, a setting) in front of any Error from it.
template <class Action>
decltype(auto) at_place(std::string_view place, Action&& action) {
    try {
        return action();
    } catch (const Error& error) {
        throw Error("{}: {}", place, error.what());
    }
}

}  // namespace outflank
