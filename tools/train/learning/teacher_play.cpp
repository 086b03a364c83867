#include "tools/train/learning/teacher_play.hpp"

#include <algorithm>
#include <optional>

#include "engine/base/parallel.hpp"

namespace outflank::trainer {
namespace {

/// On the CPU, few games at a time keep their rows in the cache from one ply to the next.
std::size_t games_at_once(DeviceKind kind) {
    return kind == DeviceKind::cpu ? 8 : 128'000;
}

}  // namespace

TeacherPlayer::TeacherPlayer(DeviceKind kind, const FloatNetwork& network, SelfPlayStyle style)
    : device_(kind, 1),
      style_(style),
      boards_(device_, games_at_once(kind)),
      games_(device_, boards_.size()),
      choices_(device_, boards_.size()),
      deeper_boards_(device_, 2 * boards_.size()),
      first_ply_(device_, network, boards_.size()),
      second_ply_(device_, network, deeper_boards_.size()) {}

std::vector<std::string> TeacherPlayer::play(std::span<const std::uint64_t> seeds) {
    std::vector<std::string> packed;
    while (packed.size() < seeds.size()) {
        const std::size_t size = std::min(boards_.size(), seeds.size() - packed.size());
        for (std::size_t i = 0; i < size; ++i) {
            boards_[i] = start_board;
            games_[i] = {.players = EvenPlayers(seeds[packed.size() + i])};
        }
        for (int empties = most_plies; empties >= fewest_scored_empties; --empties) {
            choose(boards_.items().first(size), empties);
            device_.run(size, PlayChoices{choices_.items(), empties <= style_.exact_empties, games_.items(),
                                          boards_.items()});
        }
        for (const GameInPlay& game : games_.items().first(size))
            pack_game(std::span(game.plies).first(game.length), packed.emplace_back());
    }
    return packed;
}

void TeacherPlayer::choose(std::span<const Board> boards, int empties) {
    if (empties <= style_.exact_empties)
        return device_.run(boards.size(), ChooseExactly{boards, choices_.items()});
    const Tree tree = first_ply_.run(boards);
    if (style_.depth == 1) return device_.run(boards.size(), ChooseAfterOnePly{tree, choices_.items()});
    device_.run(boards.size(), ListDeeperBoards{tree, deeper_boards_.items()});
    const Tree deeper = second_ply_.run(deeper_boards_.items().first(2 * boards.size()));
    device_.run(boards.size(), ChooseAfterTwoPlies{tree, deeper, choices_.items()});
}

void run_teacher_play(const FloatNetwork& network, const SelfPlayFolder& folder,
                      const TrainingContext& context) {
    // Each of the CPU's threads plays a file of its own. A GPU plays many files at once.
    const std::span<const GameFile> files = folder.files();
    const std::size_t files_at_once =
        std::max<std::size_t>(games_at_once(context.device) / games_per_file, 1);
    const int threads = context.device == DeviceKind::cpu ? context.threads : 1;
    std::vector<std::optional<TeacherPlayer>> players(static_cast<std::size_t>(threads));
    parallel_for(
        (files.size() + files_at_once - 1) / files_at_once, threads, [&](std::size_t turn, int thread) {
            const std::size_t first = turn * files_at_once;
            if (thread == 0)
                context.on_progress("self-play",
                                    static_cast<double>(first) / static_cast<double>(files.size()));
            std::vector<const GameFile*> missing;
            std::vector<std::uint64_t> seeds;
            for (const GameFile& file : files.subspan(first, std::min(files_at_once, files.size() - first))) {
                if (exists(file.path)) continue;
                missing.push_back(&file);
                for (int game = 0; game < file.games; ++game) seeds.push_back(folder.seed_of(file, game));
            }
            if (missing.empty()) return;

            std::optional<TeacherPlayer>& player = players[static_cast<std::size_t>(thread)];
            if (!player) player.emplace(context.device, network, folder.style());
            const std::vector<std::string> games = player->play(seeds);
            auto next = games.begin();
            for (const GameFile* file : missing) {
                std::string packed;
                for (int game = 0; game < file->games; ++game) packed += *next++;
                save_file(file->path, seal_games(packed));
            }
        });
}

}  // namespace outflank::trainer
