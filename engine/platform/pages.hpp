#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>

namespace outflank {

constexpr std::size_t huge_page_size = std::size_t{2} << 20;

struct PageReleaser {
    std::size_t size;
    void operator()(void* start) const;
};

/// A hint for memory that is about to be filled: it spares most of the page faults.
void prefer_huge_pages(char* start, std::size_t size);

/// A hint for constant data in the program's file that has been used and is not needed soon. It stops
/// counting as the process's memory, and is read again if it is touched.
void evict_program_data(std::string_view data);

/// Zeroed memory that costs nothing until it is touched, on huge pages where the system has them.
[[nodiscard]] std::unique_ptr<void, PageReleaser> allocate_pages(std::size_t size);

/// A large table read at random. On small pages nearly every look-up would also miss the TLB.
template <class Item>
class LargeArray {
    static_assert(std::is_trivially_destructible_v<Item>);

public:
    /// Every item starts as zero bytes.
    explicit LargeArray(std::size_t size) : pages_(allocate_pages(size * sizeof(Item))), size_(size) {}

    [[nodiscard]] Item* data() const { return static_cast<Item*>(pages_.get()); }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::span<Item> items() const { return {data(), size_}; }
    Item& operator[](std::size_t index) { return data()[index]; }
    const Item& operator[](std::size_t index) const { return data()[index]; }

private:
    std::unique_ptr<void, PageReleaser> pages_;
    std::size_t size_;
};

}  // namespace outflank
