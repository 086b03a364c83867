#include "engine/search/bench.hpp"

#include <array>

#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

constexpr auto bench_games = std::to_array<std::string_view>({
    "f5d6c7d7c4d3c3f4f6f3e6c6b6g5c8b4e3e2c2d2g6e7f8g4c5b3a3a5d1b5f1a6f2c1h3f7h4e1b1g7h8d8",
    "c4c3f5c5b4e3d3a3c6f4b3e6f6d6a5c7b5b6e7d7f7d2a6g5e1c1f2c2c8f3e2d1f1g6d8g1h6b7b2b8a8a7",
    "f5f4g3e6d3c5f6g4c6g6h4f3e3d6c4b5e7f7b6e8a5c3b3b4c7d7d8d2c1e2d1f1f2a3a4a6f8g5c2h2h6h3",
    "d3c5f6d2c3f5f4f3c2e3c4b4b3g4e6d6d1c1b1e2e1g5g3d7a5f2b5h4h3g6f1g2c6b6c7b8f7e7g7a4a6e8",
});

std::vector<Board> boards_after(std::initializer_list<std::size_t> plies) {
    std::vector<Board> boards;
    for (const std::string_view moves : bench_games) {
        for (const std::size_t ply : plies)
            boards.push_back(parse_position(moves.substr(0, 2 * ply)).position().board);
    }
    return boards;
}

}  // namespace

std::vector<BenchPart> bench_parts() {
    return {{.name = "midgame", .limits = {.depth = 16}, .boards = boards_after({12, 20, 28})},
            {.name = "endgame", .limits = {.exact_empties = square_count}, .boards = boards_after({40, 42})}};
}

}  // namespace outflank
