#include "engine/platform/pages.hpp"

#include <cstdlib>
#include <cstring>

#include "engine/base/error.hpp"

// WebAssembly has one flat memory, with no pages to map. This stands in for engine/platform/posix/pages.cpp.
namespace outflank {

void PageReleaser::operator()(void* start) const {
    std::free(start);
}

std::unique_ptr<void, PageReleaser> allocate_pages(std::size_t size) {
    constexpr std::size_t cache_line = 64;
    const std::size_t rounded = (size / cache_line + 1) * cache_line;
    void* start = std::aligned_alloc(cache_line, rounded);
    if (start == nullptr) throw Error("cannot allocate {} MiB of memory", size >> 20);
    std::memset(start, 0, rounded);
    return {start, PageReleaser{rounded}};
}

}  // namespace outflank
