#include "engine/platform/pages.hpp"

#include <cstdint>

#include <sys/mman.h>

#include "engine/base/error.hpp"

namespace outflank {

void PageReleaser::operator()(void* start) const {
    ::munmap(start, size);
}

std::unique_ptr<void, PageReleaser> allocate_pages(std::size_t size) {
    const std::size_t rounded = (size / huge_page_size + 1) * huge_page_size;
    // A huge page must be aligned, so map one too many and give back both ends.
    void* mapped =
        ::mmap(nullptr, rounded + huge_page_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) throw Error("cannot allocate {} MiB of memory", size >> 20);
    const std::size_t lead = -reinterpret_cast<std::uintptr_t>(mapped) % huge_page_size;
    char* start = static_cast<char*>(mapped) + lead;
    if (lead > 0) ::munmap(mapped, lead);
    ::munmap(start + rounded, huge_page_size - lead);
    prefer_huge_pages(start, rounded);
    return {start, PageReleaser{rounded}};
}

}  // namespace outflank
