#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "engine/base/fingerprint.hpp"
#include "tools/cli/command_line.hpp"
#include "tools/evolve/parameters.hpp"

namespace outflank::cli {

/// The parameters of `evolve`, as flags and INI files give them. One table serves both, and the help.
class EvolveParameters {
public:
    EvolveParameters();

    [[nodiscard]] static std::vector<Option> options();

    void read_file(const std::filesystem::path& path);
    void read_flags(const CommandLine& line);

    [[nodiscard]] const EvolutionParameters& values() const { return values_; }

    /// Writes every parameter as an INI file.
    [[nodiscard]] std::string as_ini() const;

    /// Lists the parameters that decide what a generation is. The others may change when a run is resumed.
    [[nodiscard]] std::vector<Fingerprint::Field> fixed_during_run() const;

private:
    /// Only `opponent` may have more than one value.
    void set(const std::string& name, const std::vector<std::string>& texts);

    EvolutionParameters values_;
    std::map<std::string, std::vector<std::string>> texts_;
};

}  // namespace outflank::cli
