#pragma once

#include <cmath>

#include "protocol/analysis/analysis_engine.hpp"

/// What the libraries for C and Python do alike.
namespace outflank {

/// The engine of a program that has loaded a library. As `outflank::Engine` does, it uses the user's own book
/// and reads no settings file. `changes` may always name files, and `requests_may_name_files` rules the rest.
[[nodiscard]] inline AnalysisEngine host_engine(const SettingChanges& changes, bool requests_may_name_files) {
    FilePolicy files = FilePolicy::of_user();
    Settings settings = with_changes({}, changes, files);
    files.may_name_files = requests_may_name_files;
    return {std::move(settings), std::move(files)};
}

/// A score as the program prints it: to two places, and never a negative zero.
[[nodiscard]] inline double shown_score(double score) {
    return std::round(score * 100) / 100 + 0.0;
}

}  // namespace outflank
