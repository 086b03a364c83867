#include "tools/train/device/device.hpp"

#include <numeric>
#include <vector>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/platform/pages.hpp"

namespace outflank::trainer {
namespace {

#ifdef OUTFLANK_CUDA
constexpr bool has_cuda = true;
#else
constexpr bool has_cuda = false;
#endif

/// The kernel is a copy, so the compiler knows that no store changes it.
template <class Body>
[[gnu::flatten, gnu::noinline]] void run_range(const Body body, std::size_t first, std::size_t end) {
    for (std::size_t item = first; item < end; ++item) {
        if constexpr (BlockKernel<Body>) {
            for (std::size_t part = 0; part < body.blocks / Body::blocks_on_cpu; ++part)
                body.template run<Body::blocks_on_cpu>(item, part);
        } else {
            body(item);
        }
    }
}

/// A counting sort of the selections of one group.
void sort_group(std::span<const Selection> selections, std::size_t features, const RowGroup& group,
                SortedSelections sorted) {
    const auto samples = static_cast<std::uint32_t>(selections.size() / features);
    const auto for_each = [&](auto visit) {
        for (std::uint32_t sample = 0; sample < samples; ++sample) {
            for (const Selection each :
                 selections.subspan(sample * features + group.first_feature, group.features))
                visit(each, sample);
        }
    };
    std::vector<std::uint32_t> places(group.rows);
    for_each([&](Selection each, std::uint32_t /*sample*/) { ++places[each.row() - group.first_row]; });
    auto next = static_cast<std::uint32_t>(group.first_feature * samples);
    for (std::uint32_t& place : places) next += std::exchange(place, next);
    for_each([&](Selection each, std::uint32_t sample) {
        const std::uint32_t place = places[each.row() - group.first_row]++;
        sorted.selections[place] = each;
        sorted.samples[place] = sample;
    });
}

std::optional<std::string> gpu_obstacle() {
    if constexpr (has_cuda) return cuda::obstacle();
    return "this program was built without CUDA, which -DOUTFLANK_CUDA=ON adds";
}

}  // namespace

DeviceKind choose_device(std::string_view name) {
    if (name == "cpu") return DeviceKind::cpu;
    if (name != "cuda" && name != "auto") throw Error("{} is not cpu, cuda or auto", excerpt(name));
    const std::optional<std::string> obstacle = gpu_obstacle();
    if (obstacle && name == "cuda") throw Error("no GPU can be used: {}", *obstacle);
    return obstacle ? DeviceKind::cpu : DeviceKind::cuda;
}

std::shared_ptr<void> Device::allocate(std::size_t bytes) const {
    if constexpr (has_cuda) {
        if (kind_ == DeviceKind::cuda) return cuda::allocate(bytes);
    }
    return allocate_pages(bytes);
}

void Device::run(std::size_t items, const Kernel& kernel) {
    if constexpr (has_cuda) {
        if (kind_ == DeviceKind::cuda) return cuda::run(items, kernel);
    }
    crew_.share_out(items, [&](std::size_t first, std::size_t end) {
        std::visit([&](const auto& body) { run_range(body, first, end); }, kernel);
    });
}

void Device::sort(std::span<const Selection> selections, std::span<const RowGroup> groups,
                  SortedSelections sorted) {
    const std::size_t features = groups.back().first_feature + groups.back().features;
    if constexpr (has_cuda) {
        if (kind_ == DeviceKind::cuda) return cuda::sort(selections, features, sorted, scratch_);
    }
    crew_.share_out(groups.size(), [&](std::size_t first, std::size_t end) {
        for (const RowGroup& group : groups.subspan(first, end - first))
            sort_group(selections, features, group, sorted);
    });
}

}  // namespace outflank::trainer
