#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

namespace outflank {

struct PageReleaser {
    std::size_t size;
    void operator()(void* start) const;
};

/// A hint for memory that is about to be filled: it spares most of the page faults.
void prefer_huge_pages(char* start, std::size_t size);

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
