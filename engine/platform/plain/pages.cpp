#include "engine/platform/pages.hpp"

// POSIX has no calls for these hints.
namespace outflank {

void prefer_huge_pages(char* /*start*/, std::size_t /*size*/) {}

void evict_program_data(std::string_view /*data*/) {}

}  // namespace outflank
