#pragma once

#include <memory>
#include <string_view>

#include "engine/search/search.hpp"

namespace outflank {

/// A `Search` as compiled for one instruction set. A shared library has several: see search_builds.cmake.
class SearchBuild {
public:
    /// All that a build shows to the rest of the library.
    struct Entry {
        std::string_view kernels;
        std::unique_ptr<SearchBuild> (*make)(std::shared_ptr<const Weights> weights,
                                             SearchResources resources);
    };

    virtual ~SearchBuild() = default;
    [[nodiscard]] virtual SearchResult run(const Request& request) = 0;
    virtual void clear() = 0;
    [[nodiscard]] virtual Seconds helper_cpu_time() const = 0;
};

/// The fastest build that this processor can run.
[[nodiscard]] const SearchBuild::Entry& best_search_build();

}  // namespace outflank
