#pragma once

#include <cstdint>
#include <string_view>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/base/values.hpp"

namespace outflank {

/// One of `count` interleaved shares of a job, numbered from 1.
struct Shard {
    int number = 1;
    int count = 1;

    [[nodiscard]] bool owns(std::uint64_t item) const {
        return static_cast<int>(item % static_cast<std::uint64_t>(count)) == number - 1;
    }
};

/// Reads `I/N`.
[[nodiscard]] inline Shard parse_shard(std::string_view text) {
    const auto fields = split(text, '/');
    if (fields.size() != 2) throw Error("{} is not of the form I/N", excerpt(text));
    const int count = parse_int(fields[1], 1, 1'000'000);
    return {.number = parse_int(fields[0], 1, count), .count = count};
}

}  // namespace outflank
