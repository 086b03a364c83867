#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "engine/base/bytes.hpp"
#include "engine/eval/policy/rater.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/naive.hpp"
#include "tests/tools/train/support.hpp"
#include "tools/train/fit.hpp"
#include "tools/train/learning/network_trainer.hpp"
#include "tools/train/learning/policy_trainer.hpp"
#include "tools/train/learning/teacher_play.hpp"
#include "tools/train/network/checkpoint.hpp"
#include "tools/train/network/conversion.hpp"

namespace outflank::test {
namespace {

using namespace trainer;

TEST_CASE("the small solver finds the exact score, and a move that reaches it") {
    Random random(4);
    for (int i = 0; i < 300; ++i) {
        const Board board = random_board(random, random.between(1, 8));
        if (board.moves() == 0) continue;
        const Choice choice = SmallSolver::solve(board);
        REQUIRE(choice.value == static_cast<float>(naive_solve(board)));
        REQUIRE(contains(board.moves(), choice.move));
        REQUIRE(choice.value == static_cast<float>(-naive_solve(board.after(choice.move))));
    }
}

TEST_CASE("an epoch draws every position of the games once, with its label and its move") {
    DrawnBatch drawn;
    // The last group is left out, since it draws from several plies.
    const int most_empties = fewest_empties_in_group(group_count - 2);
    using Key = std::tuple<Board, int, Board>;
    const auto key_of = [](Board board, int label, Move best) {
        return Key{canonical(board), label, best == Move::none ? Board{} : canonical(board.after(best))};
    };
    std::vector<Sample> samples;
    for (const std::string_view game : drawn.corpus.games()) label_game(game, 0, samples);
    std::multiset<Key> stored;
    for (const Sample& sample : samples) {
        const int empties = sample.board.empty_count();
        if (empties >= fewest_scored_empties && empties <= most_empties)
            stored.insert(key_of(sample.board, sample.label.value, sample.best));
    }
    std::multiset<Key> seen;
    for (std::uint64_t number = 0; number < 2; ++number) {
        drawn.draw(number, square_count);
        for (std::size_t i = 0; i < drawn.batch.size() - slice_size; ++i) {
            const Target& target = drawn.batch.targets[i];
            if (target.counts)
                seen.insert(key_of(drawn.batch.boards[i], nearest_score(target.score).value, target.best));
        }
    }
    CHECK(seen.size() > 3000);
    CHECK((seen == stored));
}

TEST_CASE("a position aside is one move off a game, and only the midgame has them") {
    DrawnBatch drawn;
    std::vector<Sample> samples;
    for (const std::string_view game : drawn.corpus.games()) label_game(game, 0, samples);
    std::set<Board> played;
    std::set<Board> one_move_on;
    for (const Sample& sample : samples) {
        played.insert(canonical(sample.board));
        for (const Square move : Squares(sample.board.moves()))
            one_move_on.insert(canonical(Successor::of(sample.board, move).board));
    }
    drawn.draw(0, 10);
    int new_positions = 0;
    for (std::size_t i = 0; i < drawn.batch.size() - slice_size; ++i) {
        const Board board = drawn.batch.boards[i];
        if (!drawn.batch.targets[i].counts) continue;
        REQUIRE(drawn.batch.targets[i].is_aside == (board.empty_count() > 10));
        REQUIRE(one_move_on.contains(canonical(board)));
        new_positions += static_cast<int>(!played.contains(canonical(board)));
    }
    CHECK(new_positions > 1000);
}

TEST_CASE("a pupil learns the teacher's scores of positions aside") {
    DrawnBatch drawn;
    const FloatNetwork teacher = small_network(drawn.device, 1);
    FloatNetwork pupil = small_network(drawn.device, 2);
    const std::span<const Sample> samples = drawn.corpus.held_out();
    const auto distance = [&] {
        const std::vector<float> wanted = scores_of(drawn.device, teacher, samples);
        const std::vector<float> given = scores_of(drawn.device, pupil, samples);
        return root_mean_square(samples.size(), [&](std::size_t i) { return given[i] - wanted[i]; });
    };
    const double before = distance();
    teach_network(pupil, {.games = 64, .epochs = 10, .aside_share = 1},
                  {.device = drawn.device, .games = drawn.games, .seed = 1, .teacher = &teacher});
    CHECK(distance() < before / 3);
}

/// The value of a position for its mover, by the definition of the teacher's search.
float searched_value(Device& device, const FloatNetwork& network, Board board, int plies) {
    if (board.is_over()) return static_cast<float>(board.final_score().value);
    if (board.moves() == 0) return -searched_value(device, network, board.swapped(), plies);
    std::vector<Board> children;
    std::vector<Sample> movers;
    for (const Square move : Squares(board.moves())) {
        const Board child = children.emplace_back(board.after(move));
        movers.push_back({child.moves() != 0 ? child : child.swapped(), {}});
    }
    const std::vector<float> scores = scores_of(device, network, movers);
    std::multimap<float, Board, std::greater<>> by_value;
    for (std::size_t i = 0; i < children.size(); ++i) {
        const float estimate = children[i].moves() != 0 ? -scores[i] : scores[i];
        by_value.emplace(
            children[i].is_over() ? -static_cast<float>(children[i].final_score().value) : estimate,
            children[i]);
    }
    const auto first = by_value.begin();
    if (plies == 1) return first->first;
    const float best = -searched_value(device, network, first->second, 1);
    const auto second = std::next(first);
    if (second == by_value.end() || second->first <= first->first - 6) return best;
    return std::max(best, -searched_value(device, network, second->second, 1));
}

TEST_CASE(
    "a teacher's games have its search's scores, are exact at the end, and depend only on their seeds") {
    Device device(DeviceKind::cpu, 1);
    const FloatNetwork network = small_network(device, 3);
    std::vector<std::uint64_t> seeds(20);
    std::iota(seeds.begin(), seeds.end(), 1);
    for (const int depth : {1, 2}) {
        TeacherPlayer player(DeviceKind::cpu, network, {.depth = depth, .exact_empties = 7});
        const std::vector<std::string> games = player.play(seeds);
        CHECK(player.play(std::span(seeds).last(1)).front() == games.back());
        const std::string file = seal_games(std::accumulate(games.begin(), games.end(), std::string()));
        std::vector<Sample> samples;
        for (const std::string_view game : open_games(file)) label_game(game, 0, samples);
        REQUIRE(samples.size() > 1000);
        for (std::size_t i = 0; i < samples.size(); ++i) {
            const auto [board, label, best] = samples[i];
            if (board.empty_count() <= 7) {
                REQUIRE(label == to_score(Discs{naive_solve(board)}));
            } else if (i % 23 == 0) {
                REQUIRE(std::abs(in_discs(label) - searched_value(device, network, board, depth)) < 0.01);
            }
        }
    }
}

TEST_CASE("the policy's target from a teacher favours moves by their values") {
    DrawnBatch drawn;
    const FloatNetwork teacher = small_network(drawn.device, 1);
    const std::span<const Board> boards = drawn.batch.boards.items();
    OnePlySearch search(drawn.device, teacher, boards.size());
    const Tree tree = search.run(boards);
    Buffer<MoveShares> shares(drawn.device, boards.size());
    drawn.device.run(boards.size(), ShareByValue{boards, tree, drawn.batch.targets.items(), shares.items()});
    REQUIRE(std::ranges::count_if(drawn.batch.targets.items(), &Target::counts) > 1400);
    for (std::size_t i = 0; i < boards.size(); ++i) {
        if (!drawn.batch.targets[i].counts) continue;
        const std::span<const Branch> branches = tree.branches_of(i);
        REQUIRE(branches[1].move == nth_square(boards[i].moves(), 1));
        REQUIRE(std::accumulate(shares[i].begin(), shares[i].begin() + std::ssize(branches), 0.0) ==
                doctest::Approx(1));
        if (branches[0].value > branches[1].value + 0.01F) REQUIRE(shares[i][0] >= shares[i][1]);
    }
}

std::string checkpoint_after_a_lesson(DrawnBatch& drawn) {
    FloatNetwork network = small_network(drawn.device, 5);
    teach_network(network, {.games = 64, .epochs = 2},
                  {.device = drawn.device, .games = drawn.games, .seed = 1});
    return encode_checkpoint(network, {.steps_done = 7, .record = "a line\n"});
}

TEST_CASE("a lesson gives the same checkpoint on any number of threads, and it is read back whole") {
    DrawnBatch alone;
    DrawnBatch together(DeviceKind::cpu, 3);
    const std::string file = checkpoint_after_a_lesson(alone);
    CHECK((file == checkpoint_after_a_lesson(together)));

    FloatNetwork network(alone.device, small_design());
    const TrainingProgress progress = decode_checkpoint(file, network);
    CHECK(progress.steps_done == 7);
    CHECK((encode_checkpoint(network, progress) == file));

    CHECK_THROWS_WITH(std::ignore = decode_checkpoint(file.substr(0, file.size() - 9), network),
                      doctest::Contains("damaged"));
    CHECK_THROWS_WITH(std::ignore = to_engine_network(network), doctest::Contains("width is 256, not 128"));
    Design other = small_design();
    other.hidden_units = 16;
    FloatNetwork narrower(alone.device, other);
    CHECK_THROWS_WITH(std::ignore = decode_checkpoint(file, narrower),
                      doctest::Contains("hidden is 32, not 16"));
}

TEST_CASE("version 1 of the training checkpoint gives the scores that it gave") {
    Device device(DeviceKind::cpu, 1);
    FloatNetwork network(device, {.shapes = {"a1b1"}, .flagged_shapes = {"b2"}});
    const TrainingProgress progress =
        decode_checkpoint(read_file(project_file("tests/data/formats/1/teacher.checkpoint")), network);
    CHECK(progress.steps_done == 2);
    CHECK(progress.record == "a sample\n");
    const std::vector<Sample> samples{{board_of("f5d6c3d3c4f4c5b3c2"), {}}};
    CHECK(scores_of(device, network, samples).front() == doctest::Approx(0.3524).epsilon(0.001));
}

TEST_CASE("a GPU's kernels agree with the CPU's" * doctest::test_suite("cuda") *
          doctest::skip(choose_device("auto") != DeviceKind::cuda)) {
    struct Results {
        std::vector<Board> boards;
        std::vector<float> scores;
        std::vector<std::string> games;
        std::vector<int> ratings;
    };
    const auto results_on = [](DeviceKind kind) {
        DrawnBatch drawn(kind);
        const FloatNetwork teacher = small_network(drawn.device, 1);
        FloatNetwork pupil = small_network(drawn.device, 2);
        const Classroom room{.device = drawn.device,
                             .games = drawn.games,
                             .seed = 1,
                             .teacher = &teacher,
                             .exact_empties = 10};
        const Lesson lesson{.games = 64, .epochs = 2, .aside_share = 0.5};
        teach_network(pupil, lesson, room);
        const Policy policy = teach_policy({.games = 64, .epochs = 2}, room);
        std::vector<std::uint64_t> seeds(100);
        std::iota(seeds.begin(), seeds.end(), 1);
        Results results{.boards = {drawn.batch.boards.items().begin(), drawn.batch.boards.items().end()},
                        .scores = scores_of(drawn.device, pupil, drawn.corpus.held_out()),
                        .games = TeacherPlayer(kind, teacher, {.depth = 2, .exact_empties = 10}).play(seeds),
                        .ratings = {}};
        for (const Sample& sample : drawn.corpus.held_out())
            results.ratings.push_back(
                rate_moves(policy, IndexedBoard(sample.board), sample.board.moves()).ratings[0]);
        return results;
    };
    const Results cpu = results_on(DeviceKind::cpu);
    const Results gpu = results_on(DeviceKind::cuda);
    CHECK((cpu.boards == gpu.boards));
    // The two add up their floats in different orders, which may tip a rounding or a tie.
    CHECK(root_mean_square(cpu.scores.size(), [&](std::size_t i) { return cpu.scores[i] - gpu.scores[i]; }) <
          0.05);
    CHECK(root_mean_square(cpu.ratings.size(),
                           [&](std::size_t i) { return cpu.ratings[i] - gpu.ratings[i]; }) < 2);
    int same_games = 0;
    for (std::size_t i = 0; i < cpu.games.size(); ++i)
        same_games += static_cast<int>(cpu.games[i] == gpu.games[i]);
    CHECK(same_games > 60);
}

}  // namespace
}  // namespace outflank::test
