#include "engine/eval/policy/rater.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

/// Its values are of every size, so many of their sums saturate.
Policy::Parameters wild_policy(Random& random) {
    Policy::Parameters parameters;
    for (PolicyRow& row : parameters.rows)
        row = {std::bit_cast<RowBytes>(random.next()), std::bit_cast<RowBytes>(random.next())};
    for (std::byte& byte : std::as_writable_bytes(std::span(parameters.heads)))
        byte = static_cast<std::byte>(random.next());
    return parameters;
}

TEST_CASE("all policy kernels give the same ratings, even for weights that overflow" *
          doctest::test_suite("avx2") *
          doctest::skip(std::is_same_v<NativePolicyKernel, PolicyKernel<PortablePolicySums>>)) {
    Random random(8);
    const Policy policy(wild_policy(random));
    for (int i = 0; i < 300; ++i) {
        const IndexedBoard node(random_board(random, random.between(1, 60)));
        const Bitboard legal = node.board.moves();
        const MoveRatings expected = PolicyKernel<PortablePolicySums>::rate(policy, node, legal);
        const auto check = [&](const MoveRatings& rated) {
            for (std::size_t lane = 0; std::cmp_less(lane, count(legal)); ++lane) {
                REQUIRE(rated.squares[lane] == expected.squares[lane]);
                REQUIRE(rated.ratings[lane] == expected.ratings[lane]);
            }
        };
        check(rate_moves(policy, node, legal));
#ifdef __AVX2__
        check(PolicyKernel<VectorPolicySums<avx2::ByteLanes>>::rate(policy, node, legal));
#endif
    }
}

TEST_CASE("a configuration and its mirror image say the same of mirrored squares") {
    Random random(9);
    const Policy policy(wild_policy(random));
    int compared = 0;
    for (int i = 0; i < 50; ++i) {
        const IndexedBoard node(random_board(random, random.between(1, 40)));
        for (std::size_t pattern = 0; pattern < pattern_count; ++pattern) {
            const Shape& shape = shapes[patterns[pattern].shape];
            const IndexedBoard image(shape.mirror()(node.board));
            // A configuration that is its own image has one row, which training makes only nearly even.
            if (patterns[pattern].placement(shape.mask()) != shape.mask() ||
                node.indices.slot(pattern) == image.indices.slot(pattern))
                continue;
            for (const Square square : Squares(rated_sets[pattern])) {
                const auto place = [&](Square of) {
                    return static_cast<std::uint8_t>(rated_places[pattern][index(of)]);
                };
                const std::size_t across = place(shape.mirror()(square));
                REQUIRE(policy.row(node, pattern).move[place(square)] ==
                        policy.row(image, pattern).move.at(across));
                REQUIRE(policy.row(node, pattern).effect[place(square)] ==
                        policy.row(image, pattern).effect.at(across));
                ++compared;
            }
        }
    }
    CHECK(compared > 1000);
}

}  // namespace
}  // namespace outflank::test
