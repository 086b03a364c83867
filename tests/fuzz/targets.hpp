#pragma once

#include <span>
#include <string_view>

namespace outflank::test {

/// Gives any bytes to one of our parsers. A refusal is fine; any other exception, or a crash, is a fault.
struct FuzzTarget {
    std::string_view name;
    void (*run)(std::string_view input);
};

/// Those that can name a file refuse to leave the working folder, which must be a scratch one.
[[nodiscard]] std::span<const FuzzTarget> fuzz_targets();

}  // namespace outflank::test
