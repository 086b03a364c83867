#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/transport/child_process.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {

/// The program under test, spoken to a line at a time, with its stderr merged and a home of its own.
class Conversation {
public:
    explicit Conversation(std::string_view flags);

    void send(std::string_view line);
    [[nodiscard]] std::string read();

    /// The lines up to the first that starts with `last`.
    std::vector<std::string> read_until(std::string_view last);

    [[nodiscard]] const Scratch& home() const { return home_; }

private:
    Scratch home_;
    ChildProcess engine_;
};

/// The lines of a file in tests/data/dialogues: `> ` marks the host's, and `< ` the engine's.
[[nodiscard]] std::vector<std::string> dialogue(std::string_view name);

}  // namespace outflank::test
