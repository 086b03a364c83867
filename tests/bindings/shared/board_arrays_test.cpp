#include "bindings/python/board_arrays.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

TEST_CASE("a step of many boards plays, passes, leaves a finished game, and is all or nothing") {
    const std::vector<Board> before{start_board, board_of(forced_pass_game), board_of(example_moves)};
    std::vector<Board> boards = before;
    std::vector<Colour> movers(3, Colour::black);
    std::vector<ActionMask> masks(3);
    write_legal_masks(boards, masks);
    CHECK(std::ranges::count(masks[0], 1) == 4);
    CHECK(masks[1] == masks[2]);
    CHECK(masks[1].back() == 1);

    for (const std::int64_t bad :
         {std::int64_t{-1}, std::int64_t{0}, std::int64_t{65}, std::int64_t{INT64_MIN}}) {
        const std::vector<std::int64_t> actions{37, bad, 64};
        CHECK_THROWS_WITH(step_boards(boards, movers, actions), Contains("actions[1]: "));
        CHECK(boards == before);
    }
    step_boards(boards, movers, std::vector<std::int64_t>{37, 64, 5});
    CHECK(boards == std::vector{board_of("f5"), before[1].swapped(), before[2]});
    CHECK(movers == std::vector{Colour::white, Colour::white, Colour::black});
}

}  // namespace
}  // namespace outflank::test
