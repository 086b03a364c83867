#include "engine/search/bench.hpp"

#include <array>

#include "engine/formats/transcript.hpp"

namespace outflank {
namespace {

constexpr auto bench_games = std::to_array<std::string_view>({
    "f5d6c3d3c4f4f6f3e6e7d7g6g5c5c6h6d8e8f8g4f7b3e3b4h4h5h7b5b6c7h3g3c2c8a5a4a6e2d2a3",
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
            {.name = "endgame", .limits = {.exact_empties = square_count}, .boards = boards_after({40})}};
}

}  // namespace outflank
