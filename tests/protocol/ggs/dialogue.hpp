#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tests/protocol/ggs/offline_client.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {

using Commands = std::vector<std::string>;

/// Delivers a message, whose further lines get their bars here, and returns what the client sends at once.
inline Commands deliver(OfflineClient& offline, std::string_view message) {
    offline.client.receive(fmt::format("\r\n{}\r\nREADY\r\n", join(lines_of(message), "\r\n|")));
    return std::exchange(offline.sent, {});
}

/// As `deliver`, with time to think.
inline Commands answer_to(OfflineClient& offline, std::string_view message) {
    offline.sent = deliver(offline, message);
    offline.think();
    return std::exchange(offline.sent, {});
}

inline Commands after_waiting(OfflineClient& offline, double seconds) {
    offline.wait(Seconds{seconds});
    return std::exchange(offline.sent, {});
}

inline bool was_shown(const OfflineClient& offline, std::string_view part) {
    return has(join(offline.shown, "\n"), part);
}

}  // namespace outflank::test
