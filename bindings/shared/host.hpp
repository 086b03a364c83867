#pragma once

#include <cmath>

#include "bindings/shared/call_queue.hpp"
#include "protocol/analysis/analysis_engine.hpp"

/// What the libraries for C and Python do alike.
namespace outflank {

/// The engine of a program that has loaded a library. As `outflank::Engine` does, it uses the user's own book
/// and reads no settings file.
struct HostEngine {
    /// Besides the settings of a request, `changes` may have `database` and `workers`. They may always name
    /// files, and `requests_may_name_files` rules the rest.
    HostEngine(const SettingChanges& changes, bool requests_may_name_files);

    AnalysisEngine analysis;
    mutable CallQueue calls;
};

/// A score as the program prints it: to two places, and never a negative zero.
[[nodiscard]] inline double shown_score(double score) {
    return std::round(score * 100) / 100 + 0.0;
}

}  // namespace outflank
