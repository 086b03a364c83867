#pragma once

#include <filesystem>
#include <vector>

#include "engine/platform/files.hpp"
#include "tools/cli/evolve_parameters.hpp"
#include "tools/evolve/evolution.hpp"

namespace outflank::cli {

/// The folder of a run of `evolve`, which has no other writer while this lives.
class EvolveFolder {
public:
    /// It is an Error, and nothing is written, if the folder holds another run, or if the run would replace
    /// one of its inputs or a file that is not its own. `config` lists the INI files that the user has named.
    EvolveFolder(const std::filesystem::path& folder, const EvolveParameters& parameters,
                 const std::vector<std::filesystem::path>& config);

    /// The run goes on from here.
    [[nodiscard]] Checkpoint& state() { return state_; }

    void save_checkpoint() const;
    void save_statistics() const;
    void save_winner(const Formula& best, const Tally& tally) const;

private:
    std::filesystem::path folder_;
    const EvolveParameters& parameters_;
    WriterLock lock_;
    Checkpoint state_;
};

}  // namespace outflank::cli
