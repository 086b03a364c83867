#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

#include "tools/train/device/crew.hpp"
#include "tools/train/device/cuda.hpp"
#include "tools/train/device/device_kind.hpp"

namespace outflank::trainer {

/// The features that select from one range of rows, which no other feature uses.
struct RowGroup {
    std::size_t first_feature;
    std::size_t features;
    std::size_t first_row;
    std::size_t rows;
};

/// Where the trainer's kernels run. Each call returns when its work is done, so the caller may then read any
/// buffer. Only one thread may use a device at a time.
class Device {
public:
    Device(DeviceKind kind, int threads) : kind_(kind), crew_(kind == DeviceKind::cpu ? threads : 1) {}

    [[nodiscard]] DeviceKind kind() const { return kind_; }

    /// Returns zeroed memory.
    [[nodiscard]] std::shared_ptr<void> allocate(std::size_t bytes) const;

    void run(std::size_t items, const Kernel& kernel);

    /// Sorts a batch's selections by row, and those of one row by sample. `groups` covers all the features.
    void sort(std::span<const Selection> selections, std::span<const RowGroup> groups,
              SortedSelections sorted);

private:
    DeviceKind kind_;
    Crew crew_;
    cuda::Scratch scratch_;
};

/// An array that a device's kernels can use. Every item starts as zero bytes.
template <class Item>
class Buffer {
    static_assert(std::is_trivially_copyable_v<Item>);

public:
    Buffer(const Device& device, std::size_t size)
        : memory_(device.allocate(size * sizeof(Item))), size_(size) {}
    Buffer(Buffer&&) noexcept = default;
    Buffer& operator=(Buffer&&) noexcept = default;

    [[nodiscard]] Item* data() { return static_cast<Item*>(memory_.get()); }
    [[nodiscard]] const Item* data() const { return static_cast<const Item*>(memory_.get()); }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::span<Item> items() { return {data(), size_}; }
    [[nodiscard]] std::span<const Item> items() const { return {data(), size_}; }
    Item& operator[](std::size_t index) { return items()[index]; }
    const Item& operator[](std::size_t index) const { return items()[index]; }

private:
    std::shared_ptr<void> memory_;
    std::size_t size_;
};

}  // namespace outflank::trainer
