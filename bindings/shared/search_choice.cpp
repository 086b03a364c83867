// In a shared library this file defines `Search`, as a front for the build that suits the processor.
#include <utility>

#include "bindings/shared/search_build.hpp"

namespace outflank {

extern "C" const SearchBuild::Entry outflank_search_build_portable, outflank_search_build_avx2;

const SearchBuild::Entry& best_search_build() {
#ifdef OUTFLANK_HAS_AVX2_BUILD
    if (__builtin_cpu_supports("x86-64-v3")) return outflank_search_build_avx2;
#endif
    return outflank_search_build_portable;
}

struct Search::State {
    std::unique_ptr<SearchBuild> build;
};

Search::Search(std::shared_ptr<const Weights> weights, SearchResources resources)
    : state_(new State{best_search_build().make(std::move(weights), resources)}) {}

Search::Search(Search&& other) noexcept = default;
Search& Search::operator=(Search&& other) noexcept = default;
Search::~Search() = default;

SearchResult Search::run(const Request& asked) {
    return state_->build->run(asked);
}

void Search::clear() {
    state_->build->clear();
}

Seconds Search::helper_cpu_time() const {
    return state_->build->helper_cpu_time();
}

}  // namespace outflank
