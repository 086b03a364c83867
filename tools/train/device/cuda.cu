#include <stdexcept>

#include <cub/device/device_radix_sort.cuh>

#include "tools/train/device/cuda.hpp"

namespace outflank::trainer::cuda {
namespace {

constexpr unsigned threads_per_block = 128;

void check(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
}

template <class Body>
__global__ void run_each(std::size_t threads, const __grid_constant__ Body body) {
    const std::size_t thread = std::size_t{blockIdx.x} * threads_per_block + threadIdx.x;
    if (thread >= threads) return;
    if constexpr (BlockKernel<Body>) {
        body.template run<1>(thread / body.blocks, thread % body.blocks);
    } else {
        body(thread);
    }
}

template <class Body>
void launch(std::size_t items, const Body& body) {
    std::size_t threads = items;
    if constexpr (BlockKernel<Body>) threads *= body.blocks;
    if (threads == 0) return;
    run_each<<<static_cast<unsigned>((threads - 1) / threads_per_block + 1), threads_per_block>>>(threads,
                                                                                                  body);
    check(cudaGetLastError());
    check(cudaDeviceSynchronize());
}

struct NumberSamples {
    std::uint32_t* samples;
    std::size_t features;

    __device__ void operator()(std::size_t entry) const {
        samples[entry] = static_cast<std::uint32_t>(entry / features);
    }
};

}  // namespace

std::optional<std::string> obstacle() {
    // This fails without a driver, without a GPU, and for a GPU that the build has no code for.
    cudaFuncAttributes attributes{};
    const cudaError_t status = cudaFuncGetAttributes(&attributes, run_each<NumberSamples>);
    return status == cudaSuccess ? std::nullopt : std::optional<std::string>(cudaGetErrorString(status));
}

std::shared_ptr<void> allocate(std::size_t bytes) {
    void* start = nullptr;
    check(cudaMallocManaged(&start, bytes + 1));
    const std::shared_ptr<void> memory(start, cudaFree);
    check(cudaMemset(start, 0, bytes));
    check(cudaDeviceSynchronize());
    return memory;
}

void run(std::size_t items, const Kernel& kernel) {
    std::visit([&](const auto& body) { launch(items, body); }, kernel);
}

void sort(std::span<const Selection> selections, std::size_t features, SortedSelections sorted,
          Scratch& scratch) {
    const std::size_t size = selections.size();
    const auto radix_sort = [&](void* room, std::size_t& bytes, const std::uint32_t* samples) {
        check(cub::DeviceRadixSort::SortPairs(room, bytes, &selections.data()->bits,
                                              &sorted.selections.data()->bits, samples, sorted.samples.data(),
                                              size, Selection::view_bits, 32));
    };
    // Without any room, CUB only says how much it needs.
    std::size_t bytes = 0;
    radix_sort(nullptr, bytes, nullptr);
    if (const std::size_t needed = size * sizeof(std::uint32_t) + bytes; scratch.bytes < needed)
        scratch = {allocate(needed), needed};
    auto* const samples = static_cast<std::uint32_t*>(scratch.memory.get());
    launch(size, NumberSamples{samples, features});
    radix_sort(samples + size, bytes, samples);
    check(cudaDeviceSynchronize());
}

}  // namespace outflank::trainer::cuda
