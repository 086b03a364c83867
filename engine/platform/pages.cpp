#include "engine/platform/pages.hpp"

#include <cstdint>

#include <sys/mman.h>

#include "engine/base/error.hpp"

namespace outflank {

void PageReleaser::operator()(void* start) const {
    ::munmap(start, size);
}

std::unique_ptr<void, PageReleaser> allocate_pages(std::size_t size) {
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    const std::size_t rounded = (size / huge_page + 1) * huge_page;
    // A huge page must be aligned, so map one too many and give back both ends.
    void* mapped =
        ::mmap(nullptr, rounded + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) throw Error("cannot allocate {} MiB of memory", size >> 20);
    const std::size_t lead = (huge_page - reinterpret_cast<std::uintptr_t>(mapped) % huge_page) % huge_page;
    char* start = static_cast<char*>(mapped) + lead;
    if (lead > 0) ::munmap(mapped, lead);
    ::munmap(start + rounded, huge_page - lead);
#ifdef MADV_HUGEPAGE
    ::madvise(start, rounded, MADV_HUGEPAGE);
#endif
    return {start, PageReleaser{rounded}};
}

}  // namespace outflank
