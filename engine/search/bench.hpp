#pragma once

#include <string_view>
#include <vector>

#include "engine/search/request.hpp"

namespace outflank {

struct BenchPart {
    std::string_view name;
    Limits limits;
    std::vector<Board> boards;
};

/// A fixed, typical workload: positions of our own self-play, to search and to solve.
[[nodiscard]] std::vector<BenchPart> bench_parts();

}  // namespace outflank
