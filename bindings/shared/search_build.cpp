// This file is compiled with each build of the search, so `Search` here is that build's own.
#include "bindings/shared/search_build.hpp"

#include <utility>

namespace outflank {
namespace {

class ThisBuild final : public SearchBuild {
public:
    explicit ThisBuild(Search search) : search_(std::move(search)) {}

    SearchResult run(const Request& request) override { return search_.run(request); }
    void clear() override { search_.clear(); }
    Seconds helper_cpu_time() const override { return search_.helper_cpu_time(); }

private:
    Search search_;
};

std::unique_ptr<SearchBuild> make_this_build(std::shared_ptr<const Weights> weights,
                                             SearchResources resources) {
    return std::make_unique<ThisBuild>(Search(std::move(weights), resources));
}

}  // namespace

// It is a constant, because code that ran as the library loads might not suit the processor.
extern "C" constexpr SearchBuild::Entry outflank_search_build{.kernels = vector_path,
                                                              .make = make_this_build};

}  // namespace outflank
