#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "tools/train/game_folders.hpp"
#include "tools/train/learning/teacher_search.hpp"

/// Self-play by the trainer's own search, which can use a network of any design, and a GPU.
namespace outflank::trainer {

/// Plays many games side by side, a ply at a time.
class TeacherPlayer {
public:
    /// The style's depth is 1 or 2, it solves at most `SmallSolver::most_empties`, and it is not uneven.
    TeacherPlayer(DeviceKind kind, const FloatNetwork& network, SelfPlayStyle style);

    /// Plays a game for each seed, and returns them packed. No game depends on the others.
    [[nodiscard]] std::vector<std::string> play(std::span<const std::uint64_t> seeds);

private:
    void choose(std::span<const Board> boards, int empties);

    Device device_;
    SelfPlayStyle style_;
    Buffer<Board> boards_;
    Buffer<GameInPlay> games_;
    Buffer<Choice> choices_;
    Buffer<Board> deeper_boards_;
    OnePlySearch first_ply_;
    OnePlySearch second_ply_;
};

/// Plays the files that the folder still lacks.
void run_teacher_play(const FloatNetwork& network, const SelfPlayFolder& folder,
                      const TrainingContext& context);

}  // namespace outflank::trainer
