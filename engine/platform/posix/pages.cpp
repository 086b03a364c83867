#include "engine/platform/pages.hpp"

#include <cstdint>

#include <sys/mman.h>
#include <unistd.h>

#include "engine/base/error.hpp"

namespace outflank {

namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

std::size_t gap_to_huge_page(const void* start) {
    return (huge_page - reinterpret_cast<std::uintptr_t>(start) % huge_page) % huge_page;
}

}  // namespace

void PageReleaser::operator()(void* start) const {
    ::munmap(start, size);
}

void prefer_huge_pages([[maybe_unused]] char* start, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
    if (const std::size_t lead = gap_to_huge_page(start); lead + huge_page <= size)
        ::madvise(start + lead, size - lead, MADV_HUGEPAGE);
#endif
}

void evict_program_data(std::string_view data) {
    const auto page = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
    void* start = const_cast<char*>(data.data());
    std::size_t size = data.size();
    if (std::align(page, page, start, size) != nullptr) ::madvise(start, size / page * page, MADV_DONTNEED);
}

std::unique_ptr<void, PageReleaser> allocate_pages(std::size_t size) {
    const std::size_t rounded = (size / huge_page + 1) * huge_page;
    // A huge page must be aligned, so map one too many and give back both ends.
    void* mapped =
        ::mmap(nullptr, rounded + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) throw Error("cannot allocate {} MiB of memory", size >> 20);
    const std::size_t lead = gap_to_huge_page(mapped);
    char* start = static_cast<char*>(mapped) + lead;
    if (lead > 0) ::munmap(mapped, lead);
    ::munmap(start + rounded, huge_page - lead);
    prefer_huge_pages(start, rounded);
    return {start, PageReleaser{rounded}};
}

}  // namespace outflank
