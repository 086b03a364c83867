#include <bit>

#include "engine/base/bytes.hpp"
#include "engine/data/embedded.hpp"
#include "engine/eval/evaluate.hpp"
#include "engine/eval/weights.hpp"
#include "tests/support/support.hpp"

namespace outflank::test {
namespace {

Score score_with(const Weights& weights, Board board) {
    return std::visit([&](const auto& evaluation) { return static_score(evaluation, IndexedBoard(board)); },
                      weights.evaluation);
}

TEST_CASE("indices that follow a game equal those worked out afresh") {
    Random random(5);
    for (int i = 0; i < 50; ++i) {
        IndexedBoard node(start_board);
        const Game game = random_game(random);
        for (const Ply& ply : game.plies()) {
            node = ply.move == Move::pass ? node.swapped() : node.after(ply.move, node.board.flips(ply.move));
            REQUIRE(node.indices.values == IndexedBoard(node.board).indices.values);
        }
    }
    CHECK(folding().first_row.back() == row_count);
}

/// Its weights are of every size, so many of its sums wrap or saturate.
Network wild_network(Random& random) {
    Network::Heads heads{.hidden_groups = most_hidden_groups};
    for (std::byte& byte : std::as_writable_bytes(std::span(heads.by_stage)))
        byte = static_cast<std::byte>(random.next());
    const auto next_row = [&] {
        // Some values lean high, so that their squares reach the limit.
        NetworkRow row{};
        const std::array<std::uint64_t, 2> bits{random.next(), random.next()};
        for (std::size_t i = 0; i < network_width; ++i)
            row.values[i] =
                static_cast<std::uint8_t>(std::rotr(bits[i / 64], static_cast<int>(i)) | i % 3 * 32);
        return row;
    };
    return {next_row, std::move(heads)};
}

TEST_CASE("all network kernels give the same numbers, even for weights that overflow" *
          doctest::test_suite("avx2") * doctest::skip(std::is_same_v<NativeKernel, PortableKernel>)) {
    Random random(6);
    const Network wild = wild_network(random);
    const auto trained = embedded_weights(Model::network);
    for (int i = 0; i < 1000; ++i) {
        const IndexedBoard node(random_board(random, random.between(1, 60)));
        const Mobility mobility = Mobility::of(node.board);
        for (const Network* network : {&wild, &std::get<Network>(trained->evaluation)}) {
            const Score expected = network->evaluate<PortableKernel>(node, mobility);
            REQUIRE(network->evaluate(node, mobility) == expected);
#ifdef __AVX2__
            REQUIRE(network->evaluate<VectorKernel<Lanes256>>(node, mobility) == expected);
#endif
#ifdef OUTFLANK_SIMD128
            REQUIRE(network->evaluate<VectorKernel<Lanes128>>(node, mobility) == expected);
#endif
        }
    }
}

int flagged_digit(Board board, Square square) {
    if (!contains(board.empties(), square)) return contains(board.player, square) ? 2 : 0;
    if (board.flips(square) != 0) return board.swapped().flips(square) != 0 ? 5 : 3;
    return board.swapped().flips(square) != 0 ? 4 : 1;
}

TEST_CASE("a flagged pattern's index has a digit for each square's disc or moves") {
    Random random(10);
    for (int i = 0; i < 300; ++i) {
        const Board board = random_board(random, random.between(1, 60));
        FlaggedIndices expected{};
        for (std::size_t pattern = 0; pattern < flagged_count; ++pattern) {
            int power = 1;
            for (const Square square : flagged_squares[pattern]) {
                expected[pattern] =
                    static_cast<std::uint16_t>(expected[pattern] + power * flagged_digit(board, square));
                power *= flagged_radix;
            }
        }
        REQUIRE(flagged_indices(board, Mobility::of(board)) == expected);
        REQUIRE(portable::flagged_indices(board, Mobility::of(board)) == expected);
    }
    CHECK(Network().stored_rows().size() == network_row_count);
}

TEST_CASE("the network scores all mirror images alike") {
    Random random(7);
    for (int i = 0; i < 200; ++i) {
        const Board board = random_board(random, random.between(1, 60));
        const Score score = score_with(*embedded_weights(Model::network), board);
        for (const Symmetry& symmetry : symmetries)
            REQUIRE(score_with(*embedded_weights(Model::network), symmetry(board)) == score);
    }
}

TEST_CASE("both evaluations know a wipe-out when they see one") {
    for (const Model model : {Model::network, Model::pointy}) {
        CHECK(score_with(*embedded_weights(model), board_of("d3c3b3d2e1d6d7e3f4")) == -to_score(best_result));
    }
}

TEST_CASE("pointy swaps the middle-edge pattern for the edge once an X-square is played") {
    const auto edge_rows = [](Board board) {
        const auto terms = Pointy::terms(IndexedBoard(board), Mobility::of(board));
        return std::ranges::count_if(terms, [](Pointy::Term term) {
            return term.plain >= folding().first_row[2] && term.plain < folding().first_row[3];
        });
    };
    CHECK(edge_rows(board_of("f5f6e6f4")) == 0);
    CHECK(edge_rows(board_of("f5f6e6f4g7")) == 2);
}

TEST_CASE("pointy flags a corner that can be taken along the diagonal") {
    const auto flagged_corners = [](Board board) {
        const auto terms = Pointy::terms(IndexedBoard(board), Mobility::of(board));
        return std::count_if(terms.begin(), terms.begin() + 4,
                             [](Pointy::Term term) { return term.flagged != term.plain; });
    };
    const Bitboard b2 = bit(square_at(1, 1));
    CHECK(flagged_corners({.player = bit(square_at(2, 2)), .opponent = b2}) == 1);
    CHECK(flagged_corners({.player = bit(square_at(2, 1)), .opponent = b2}) == 0);
}

TEST_CASE("the embedded weights are sound files, and a saved copy scores as they do") {
    for (const Model model : {Model::network, Model::pointy}) {
        const Weights copy = decode_weights(encode_weights(decode_weights(embedded_weights_file(model))));
        CHECK(copy.model() == model);
        CHECK((copy.policy != nullptr) == (model == Model::network));
        Random random(11);
        for (int i = 0; i < 100; ++i) {
            const Board board = random_board(random, random.between(1, 60));
            REQUIRE(score_with(copy, board) == score_with(*embedded_weights(model), board));
        }
    }
    CHECK(embedded_weights_file(Model::network).size() + embedded_weights_file(Model::pointy).size() +
              embedded::book().size() <
          32'000'000);
}

TEST_CASE("a network that is larger than ours is refused, with its shape") {
    const std::string file = encode_weights(blank_weights(Model::network));
    const Envelope envelope{.magic = "OFWEIGHT", .version = 3, .description = ""};
    std::string body(envelope.open(file));
    const std::size_t corner_values = sizeof(Model) + sizeof(std::uint32_t) + sizeof(ErrorModel);
    REQUIRE(body[corner_values] == 16);
    body[corner_values] = 32;
    CHECK_THROWS_WITH(std::ignore = decode_weights(envelope.seal(body)), Contains("32 values a corner"));
}

TEST_CASE("a damaged weights file is refused by name") {
    const Scratch scratch;
    std::string file(embedded_weights_file(Model::pointy));
    file[file.size() / 2] ^= 1;
    CHECK_THROWS_WITH(std::ignore = load_weights(scratch.write("bad.weights", file)),
                      Contains("bad.weights: the weights file is damaged"));
    CHECK_THROWS_WITH(std::ignore = load_weights(scratch.write("text.weights", "hello")),
                      Contains("not an Outflank weights file"));
    const Envelope later{.magic = "OFWEIGHT", .version = 4, .description = ""};
    CHECK_THROWS_WITH(std::ignore = decode_weights(later.seal("")), Contains("has version 4"));
}

}  // namespace
}  // namespace outflank::test
