#pragma once

#include <array>
#include <cstddef>
#include <cstring>

namespace outflank {

/// A short vector that the compiler can keep in registers. Its sums have a fixed order, so they are fast
/// without giving up repeatable results.
template <std::size_t Size>
class Floats {
public:
    [[nodiscard]] static Floats load(const float* values) {
        return make([&](std::size_t i) { return load_lanes(values + i * lanes); });
    }

    void add_to(float* values) const {
        for (std::size_t i = 0; i < parts_.size(); ++i) {
            const Lanes sum = load_lanes(values + i * lanes) + parts_[i];
            std::memcpy(values + i * lanes, &sum, sizeof sum);
        }
    }

    float operator[](std::size_t i) const { return parts_[i / lanes][i % lanes]; }
    void set(std::size_t i, float value) { parts_[i / lanes][i % lanes] = value; }

    void operator+=(const Floats& other) {
        for (std::size_t i = 0; i < parts_.size(); ++i) parts_[i] += other.parts_[i];
    }

    Floats operator+(const Floats& other) const {
        return make([&](std::size_t i) { return parts_[i] + other.parts_[i]; });
    }

    Floats operator*(const Floats& other) const {
        return make([&](std::size_t i) { return parts_[i] * other.parts_[i]; });
    }

    Floats operator*(float factor) const {
        return make([&](std::size_t i) { return parts_[i] * factor; });
    }

    /// These values where `gate` is positive, and 0 elsewhere.
    [[nodiscard]] Floats where_positive(const Floats& gate) const {
        return make([&](std::size_t i) { return gate.parts_[i] > 0 ? parts_[i] : Lanes{}; });
    }

    [[nodiscard]] Floats positive_part() const { return where_positive(*this); }

    /// These values, cut off at plus and minus `limit`.
    [[nodiscard]] Floats within(float limit) const {
        const Lanes most = Lanes{} + limit;
        return make([&](std::size_t i) {
            const Lanes capped = parts_[i] < most ? parts_[i] : most;
            return capped > -most ? capped : -most;
        });
    }

    [[nodiscard]] float dot(const Floats& other) const {
        Lanes sums{};
        for (std::size_t i = 0; i < parts_.size(); ++i) sums += parts_[i] * other.parts_[i];
        std::array<Four, lanes / 4> halves{};
        std::memcpy(halves.data(), &sums, sizeof sums);
        const Four four = halves.size() == 1 ? halves.front() : halves.front() + halves.back();
        return (four[0] + four[2]) + (four[1] + four[3]);
    }

private:
    using Four = float __attribute__((vector_size(16)));
#ifdef __AVX2__
    using Lanes = float __attribute__((vector_size(32)));
#else
    using Lanes = Four;
#endif
    static constexpr std::size_t lanes = sizeof(Lanes) / sizeof(float);

    static Lanes load_lanes(const float* values) {
        Lanes part;
        std::memcpy(&part, values, sizeof part);
        return part;
    }

    template <class Part>
    static Floats make(Part part) {
        Floats result;
        for (std::size_t i = 0; i < result.parts_.size(); ++i) result.parts_[i] = part(i);
        return result;
    }

    std::array<Lanes, Size / lanes> parts_;
};

}  // namespace outflank
