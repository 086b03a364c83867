#include "engine/platform/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

namespace outflank {

void prefer_huge_pages(char* start, std::size_t size) {
    void* aligned = start;
    if (std::align(huge_page_size, huge_page_size, aligned, size) != nullptr)
        ::madvise(aligned, size, MADV_HUGEPAGE);
}

void evict_program_data(std::string_view data) {
    const auto page = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
    void* start = const_cast<char*>(data.data());
    std::size_t size = data.size();
    if (std::align(page, page, start, size) != nullptr) ::madvise(start, size / page * page, MADV_DONTNEED);
}

}  // namespace outflank
