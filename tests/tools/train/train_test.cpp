#include <algorithm>
#include <cmath>

#include "engine/base/parallel.hpp"
#include "engine/board/random_square.hpp"
#include "engine/eval/evaluate.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/naive.hpp"
#include "tests/support/support.hpp"
#include "tools/train/games.hpp"
#include "tools/train/learning/corpus_fit.hpp"
#include "tools/train/recipe.hpp"
#include "tools/train/self_play.hpp"

namespace outflank::test {
namespace {

using namespace trainer;

TEST_CASE("a fit from nothing tells the corners apart, and scores mirror images alike") {
    Search search(embedded_weights(Model::network), {});
    std::string packed;
    for (std::uint64_t seed = 0; seed < 100; ++seed)
        pack_game(play_training_game(search, {.depth = 1, .exact_empties = 4}, seed), packed);
    const Scratch scratch;
    const Corpus corpus({scratch.write("a.games", seal_games(packed))}, default_lambda);
    const Network network = fit_network(corpus, nullptr, {.epochs = 8});

    const std::vector<const NetworkRow*> rows = network.stored_rows();
    const auto corner_rows = std::span(rows).first(static_cast<std::size_t>(folding().first_row[1]));
    const CornerOrder half_turn = CornerOrder::of({.mirror_columns = true, .mirror_rows = true});
    CHECK(std::ranges::any_of(corner_rows,
                              [&](const NetworkRow* row) { return row->turned(half_turn) != *row; }));
    for (const Sample& sample : corpus.held_out()) {
        const Score score = static_score(network, IndexedBoard(sample.board));
        for (const Symmetry& symmetry : symmetries)
            REQUIRE(static_score(network, IndexedBoard(symmetry(sample.board))) == score);
    }
}

TEST_CASE("a policy learns which moves the games chose, in any orientation") {
    // In these games each side takes the move that flips the most, which no untrained policy favours.
    Random random(3);
    std::string packed;
    for (int i = 0; i < 300; ++i) {
        std::vector<ScoredPly> game;
        for (Board board = start_board; board.moves() != 0; board = board.after(game.back().move)) {
            Square move = random_square(board.moves(), random);
            const bool is_random = game.size() < 6;
            for (const Square other : Squares(is_random ? 0 : board.moves())) {
                if (count(board.flips(other)) > count(board.flips(move))) move = other;
            }
            game.push_back({.move = move, .is_random = is_random, .score = {}});
        }
        pack_game(game, packed);
    }
    const Scratch scratch;
    const Corpus corpus({scratch.write("a.games", seal_games(packed))}, default_lambda);
    const Policy policy = fit_policy(corpus, {.epochs = 2});
    std::vector<Sample> samples;
    for (const Symmetry& symmetry : symmetries) {
        for (const Sample& sample : corpus.held_out()) {
            if (sample.best != Move::none)
                samples.push_back({symmetry(sample.board), {}, symmetry(sample.best)});
        }
    }
    CHECK(share_of_best_moves(Policy(Policy::Parameters{}), samples) < 0.25);
    CHECK(share_of_best_moves(policy, samples) > 0.45);
}

TEST_CASE("the shards of a recipe make the files of one process, even if one never comes" *
          doctest::test_suite("slow")) {
    Recipe recipe = find_recipe("tiny");
    recipe.phases = {{.generations = 2,
                      .games = 4100,
                      .style = {.depth = 1, .exact_empties = 4},
                      .lesson = {.games = 5000, .epochs = 0.3}}};
    const Scratch scratch;
    const auto run = [&](std::string_view folder, Shard shard) {
        run_recipe(recipe, {.folder = scratch.path(folder), .shard = shard}, {});
    };
    run("whole", {});
    parallel_for(2, 2, [&](std::size_t i, int /*thread*/) { run("shared", {static_cast<int>(i) + 2, 3}); });
    for (const char* name :
         {"master.weights", "pointy.weights", "squares.weights", "teacher-games-02/part-000001.games"})
        CHECK((read_file(scratch.path("whole/") + name) == read_file(scratch.path("shared/") + name)));
}

TEST_CASE("labels blend backwards, but never across a random move") {
    std::string packed;
    pack_game(std::vector<ScoredPly>{{square_at(5, 4), false, {100}},
                                     {square_at(3, 5), true, {-300}},
                                     {square_at(2, 2), false, {1000}}},
              packed);
    const std::string file = seal_games(packed);
    std::vector<Sample> samples;
    label_game(open_games(file).at(0), 0.5, samples);
    REQUIRE(samples.size() == 3);
    CHECK(samples[0].label == Score{200});
    CHECK(samples[1].label == Score{-300});
    CHECK(samples[0].best == square_at(5, 4));
    CHECK(samples[1].best == Move::none);
    CHECK(samples[2].board == board_of("f5d6"));
}

TEST_CASE("in an uneven game one side alone strays from the search, and falls behind") {
    Search search(embedded_weights(Model::network), {});
    constexpr std::size_t longest_opening = 10;
    constexpr std::size_t last_ply = 28;  // Passes, which would swap the sides, are rare before this.
    int weak_strays = 0;
    int strong_strays = 0;
    double weak_gain = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        const auto game =
            play_training_game(search, {.depth = 6, .exact_empties = 6, .is_uneven = true}, seed);
        if (game.size() <= last_ply) continue;
        std::array<int, 2> strays{};
        for (std::size_t ply = longest_opening; ply < last_ply; ++ply)
            strays[ply % 2] += static_cast<int>(game[ply].is_random);
        weak_strays += std::ranges::max(strays);
        strong_strays += std::ranges::min(strays);
        const double black_gain = in_discs(game[last_ply].score - game[longest_opening].score);
        weak_gain += strays[0] > strays[1] ? black_gain : -black_gain;
    }
    CHECK(weak_strays > 120);
    CHECK(strong_strays < 12);
    CHECK(weak_gain < -200);
}

TEST_CASE("centring takes out each stage's mean error, and leaves a stage without samples alone") {
    const auto& network = std::get<Network>(embedded_weights(Model::network)->evaluation);
    const auto score = [](const Network& evaluation, Board board) {
        return evaluation.evaluate(IndexedBoard(board), Mobility::of(board));
    };
    Random random(22);
    const Board early = random_board(random, 45);
    const Board middle = random_board(random, 35);
    const Board late = random_board(random, 25);
    const Network moved = centred(network, std::array<Sample, 3>{{{early, score(network, early) + Score{100}},
                                                                  {early, score(network, early) + Score{300}},
                                                                  {late, score(network, late) - Score{50}}}});
    CHECK(score(moved, early) == score(network, early) + Score{200});
    CHECK(score(moved, middle) == score(network, middle));
    CHECK(score(moved, late) == score(network, late) - Score{50});
}

TEST_CASE("self-play labels are exact near the end, on both sides of a pass") {
    Search search(embedded_weights(Model::network), {});
    std::string packed;
    for (std::uint64_t seed = 0; seed < 60; ++seed)
        pack_game(play_training_game(search, {.depth = 1, .exact_empties = 8}, seed), packed);
    const std::string file = seal_games(packed);
    std::vector<Sample> samples;
    for (const std::string_view game : open_games(file)) label_game(game, 0.75, samples);
    std::erase_if(samples, [](const Sample& sample) { return sample.board.empty_count() > 8; });
    CHECK(samples.size() > 200);
    for (const Sample& sample : samples) REQUIRE(sample.label == to_score(Discs{naive_solve(sample.board)}));
}

}  // namespace
}  // namespace outflank::test
