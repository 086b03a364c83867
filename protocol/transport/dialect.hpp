#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string_view>

#include "engine/records/line_reader.hpp"

namespace outflank {

/// Takes whole lines, each with its line break.
using Output = std::function<void(std::string_view)>;

/// A protocol: text in, a call on the session, text out.
class Dialect {
public:
    enum class Next : std::uint8_t { carry_on, quit };

    enum class Arrival : std::uint8_t { waits, interrupts, answered };

    Dialect() = default;
    Dialect(const Dialect&) = delete;
    Dialect& operator=(const Dialect&) = delete;
    virtual ~Dialect() = default;

    /// Whether the line cuts short the searches before it. It is asked while a command may be running.
    [[nodiscard]] virtual bool interrupts(std::string_view line) const = 0;

    /// Whether the line may write a file, so that it must run even if nobody reads the replies any more. It
    /// is asked while a command may be running.
    [[nodiscard]] virtual bool may_write_file(std::string_view /*line*/) const { return false; }

    /// A command that may write a file can call this once the file is safe. What it does after that may be
    /// cut short.
    std::function<void()> on_file_safe = [] {};

    /// Sees each line as it arrives, while a command may be running. One that it answers is not executed.
    virtual Arrival on_arrival(std::string_view line) {
        return interrupts(line) ? Arrival::interrupts : Arrival::waits;
    }

    /// Runs between commands, and is stopped by the next one.
    virtual void on_idle(const std::stop_token& /*stop*/) {}

    /// Answers one line. Bad input is answered too, and is never an exception.
    virtual Next execute(const TextLine& line, const std::stop_token& stop) = 0;

    /// The input has ended. A dialect that answers asynchronously waits here for its last replies.
    virtual void finish() {}
};

}  // namespace outflank
