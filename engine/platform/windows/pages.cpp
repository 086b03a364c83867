#include "engine/platform/pages.hpp"

#include <windows.h>

#include "engine/base/error.hpp"

namespace outflank {

void PageReleaser::operator()(void* start) const {
    ::VirtualFree(start, 0, MEM_RELEASE);
}

/// Large pages need a privilege that users do not have.
void prefer_huge_pages(char* /*start*/, std::size_t /*size*/) {}

/// Unlocking pages that are not locked takes them out of the working set.
void evict_program_data(std::string_view data) {
    ::VirtualUnlock(const_cast<char*>(data.data()), data.size());
}

std::unique_ptr<void, PageReleaser> allocate_pages(std::size_t size) {
    void* start =
        ::VirtualAlloc(nullptr, std::max<std::size_t>(size, 1), MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    if (start == nullptr) throw Error("cannot allocate {} MiB of memory", size >> 20);
    return {start, PageReleaser{size}};
}

}  // namespace outflank
