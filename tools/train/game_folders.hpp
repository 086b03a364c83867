#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/base/fingerprint.hpp"
#include "engine/base/random.hpp"
#include "engine/base/shard.hpp"
#include "engine/platform/files.hpp"
#include "tools/train/context.hpp"
#include "tools/train/self_play.hpp"

/// A job of self-play and the folder that holds its games.
namespace outflank {

using Paths = std::vector<std::filesystem::path>;

constexpr int most_training_games = 1'000'000'000;

/// A file is the unit of sharding.
constexpr int games_per_file = 2000;

struct SelfPlayJob {
    int games = 10'000;
    SelfPlayStyle style{};
    std::uint64_t seed = 1;
    Shard shard{};

    /// Whether the shard goes on to the files that others have not finished, so that it need not wait for
    /// them.
    bool finishes_job = false;
};

/// The files that hold a job's games, over all its shards.
[[nodiscard]] Paths self_play_files(const std::filesystem::path& folder, int games);

struct GameFile {
    std::filesystem::path path;
    int first_game;
    int games;
};

/// A shard's claim on the folder of its job. A folder that holds another job, or in which the same shard is
/// running, is refused.
class SelfPlayFolder {
public:
    /// `player` is the name of the weights that play.
    SelfPlayFolder(const std::filesystem::path& folder, const SelfPlayJob& job, const std::string& player);

    /// The shard's files, in the order in which it should play them. Any may exist by the time it gets there.
    [[nodiscard]] std::span<const GameFile> files() const { return files_; }

    [[nodiscard]] SelfPlayStyle style() const { return job_.style; }
    [[nodiscard]] std::uint64_t seed_of(const GameFile& file, int game) const {
        return derive_seed(job_.seed,
                           static_cast<std::uint64_t>(file.first_game) + static_cast<std::uint64_t>(game));
    }

private:
    WriterLock lock_;
    SelfPlayJob job_;
    std::vector<GameFile> files_;
};

/// Lets the engine's search play the shard's files that are not yet in `folder`.
void run_self_play(const std::shared_ptr<const Weights>& weights, const SelfPlayJob& job,
                   const std::filesystem::path& folder, const TrainingContext& context);

/// The data files that `names` stand for. A folder stands for its job's files, and must have them all.
[[nodiscard]] Paths find_games(const Paths& names);

/// A data file's scores are exact with at most this many empty squares. The number comes from the job in the
/// file's folder. It is 0 for a file that was moved out of its job's folder.
[[nodiscard]] int exact_empties_of(const std::filesystem::path& file);

/// Gathers the folders of one job's shards into `target`, which may be one of them, and returns the number of
/// games. A file that is missing, damaged, or in two of the folders is an Error, and then nothing is written.
std::size_t merge_self_play(const Paths& folders, const std::filesystem::path& target);

/// Writes a line for each folder among `names`, on how its games were played.
[[nodiscard]] std::string describe_games(const Paths& names);

/// Lists every file that `find_games` and `describe_games` read.
[[nodiscard]] Paths files_read_for(const Paths& names);

/// Writes `heading` and `job` to `file`, or checks that they are there, which keeps two jobs out of one
/// folder. A folder without the file is refused if it holds a name that `is_output` knows as one of the
/// job's.
void claim_folder(const std::filesystem::path& file, std::string_view heading, const Fingerprint& job,
                  bool (*is_output)(std::string_view name));

}  // namespace outflank
