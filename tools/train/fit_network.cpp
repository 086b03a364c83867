#include <algorithm>
#include <barrier>
#include <cmath>

#include "engine/base/parallel.hpp"
#include "tools/train/fit.hpp"
#include "tools/train/float_network.hpp"

namespace outflank {
namespace {

constexpr float head_rate = 0.003F;

/// The learning rate of a row, by how many times an average batch uses it. A rare row must learn from few
/// steps. A common one takes all of a batch's steps at once, so together they must stay small.
double row_rate(double uses) {
    constexpr double rate_at_one_use = 0.0095;
    constexpr double fewest_uses = 0.025;
    constexpr double most_in_a_batch = 0.3;
    return 1 / (std::sqrt(uses + fewest_uses) / rate_at_one_use + uses / most_in_a_batch);
}

/// A batch is cut into the same slices however many threads there are, so every sum has a fixed order.
constexpr std::size_t slice_count = 8;
constexpr std::size_t slice_size = 32;
constexpr std::size_t batch_size = slice_count * slice_size;

/// The rows learn best from small batches. A step of the heads is expensive, so it accumulates several.
constexpr std::size_t batches_per_head_step = 4;

constexpr float units_per_step = 1.0F / (NetworkHead::unit_discs * steps_per_disc);

/// Mini-batch descent: plain gradient steps for the rows, and Adam for the heads.
class NetworkTrainer {
public:
    NetworkTrainer(FloatNetwork& network, const FitOptions& options) : network_(network), options_(options) {}

    /// The rate falls from the share `from` of its full value to the share `to`. Returns the error in discs.
    double train(std::span<const Sample> samples, double from, double to) {
        if (row_rates_.empty()) choose_row_rates(samples);
        const std::size_t threads = std::min(static_cast<std::size_t>(options_.threads), slice_count);
        std::barrier meeting(static_cast<std::ptrdiff_t>(threads));
        const std::size_t batches = (samples.size() + batch_size - 1) / batch_size;
        for (Slice& slice : slices_) slice.squared_error = 0;

        parallel_for(threads, static_cast<int>(threads), [&](std::size_t share, int /*thread*/) {
            const std::vector<std::size_t> places = places_of(share, threads);
            for (std::size_t number = 0; number < batches; ++number) {
                const auto rest = samples.subspan(number * batch_size);
                const auto batch = rest.first(std::min(batch_size, rest.size()));
                for (std::size_t slice = share; slice < slice_count; slice += threads)
                    differentiate(batch, slice);
                meeting.arrive_and_wait();
                const double done = static_cast<double>(number) / static_cast<double>(batches);
                const auto rate =
                    static_cast<float>(options_.rate * warm_up(number) * std::lerp(from, to, done));
                step_rows(batch.size(), rate, places);
                if ((number + 1) % batches_per_head_step == 0) {
                    for (std::size_t stage = share; stage < Network::stages; stage += threads)
                        step_head(stage, rate);
                }
                meeting.arrive_and_wait();
            }
        });
        batches_done_ += batches;
        double squared_error = 0;
        for (const Slice& slice : slices_) squared_error += slice.squared_error;
        return NetworkHead::unit_discs * std::sqrt(squared_error / static_cast<double>(samples.size()));
    }

private:
    struct Slice {
        std::array<FloatHead, Network::stages> gradients{};
        double squared_error = 0;
    };

    /// Adam's bias correction: its averages start at zero.
    [[nodiscard]] double warm_up(std::size_t batch) const {
        constexpr double warm_up_batches = 800;
        return std::min(1.0, static_cast<double>(batches_done_ + batch + 1) / warm_up_batches);
    }

    void choose_row_rates(std::span<const Sample> samples) {
        const auto counted = samples.first(std::min(samples.size(), 1024 * batch_size));
        std::vector<int> uses(network_.rows.size());
        for (const Sample& sample : counted) {
            const NetworkInput input = NetworkInput::of(sample.board);
            for (const std::uint32_t row : input.rows) ++uses[row];
        }
        for (const int used : uses) {
            const double per_batch =
                used * static_cast<double>(batch_size) / static_cast<double>(counted.size());
            row_rates_.push_back(static_cast<float>(row_rate(per_batch)));
        }
    }

    void differentiate(std::span<const Sample> batch, std::size_t number) {
        Slice& slice = slices_[number];
        const std::size_t first = number * slice_size;
        const std::size_t last = std::min(first + slice_size, batch.size());
        // Games from the usual start favour one handedness, which the rows must not learn.
        for (std::size_t i = first; i < last; ++i)
            inputs_[i] = NetworkInput::of(symmetries[i % symmetries.size()](batch[i].board));
        for (std::size_t i = first; i < last; ++i) {
            // The rows are far larger than the cache, so prefetch those of the next position.
            if (i + 1 < last) {
                for (const std::uint32_t row : inputs_[i + 1].rows) network_.rows[row].prefetch();
            }
            const float target = static_cast<float>(batch[i].label.value) * units_per_step;
            const float error = network_.differentiate(inputs_[i], target, slice.gradients[inputs_[i].stage],
                                                       row_gradients_[i]);
            slice.squared_error += static_cast<double>(error * error);
        }
    }

    /// A number for the shape whose rows a summand selects. The three counts share one.
    static std::size_t table_of(Summand summand) {
        if (summand.place < pattern_count) return patterns[summand.place].shape;
        if (summand.place >= SelectedSlots<>::first_count) return shapes.size();
        return shapes.size() + 1 + flagged_patterns[summand.place - SelectedSlots<>::first_flagged].shape;
    }

    /// The entries of a `NetworkInput` whose rows a thread updates. Threads take whole shapes, so no two
    /// write the same row.
    static std::vector<std::size_t> places_of(std::size_t share, std::size_t threads) {
        std::vector<std::size_t> places;
        for (std::size_t i = 0; i < NetworkInput::size; ++i) {
            if (table_of(summands[i]) % threads == share) places.push_back(i);
        }
        return places;
    }

    void step_rows(std::size_t size, float rate, std::span<const std::size_t> places) {
        for (std::size_t sample = 0; sample < size; ++sample) {
            const FloatRow gradient = row_gradients_[sample];
            for (const std::size_t place : places) {
                const std::uint32_t row = inputs_[sample].rows[place];
                network_.rows[row].descend(gradient, inputs_[sample].turns[place], rate * row_rates_[row]);
            }
        }
    }

    void step_head(std::size_t stage, float rate) {
        FloatHead gradient{};
        for (Slice& slice : slices_) {
            for (std::size_t i = 0; i < FloatHead::size; ++i)
                gradient.values[i] += slice.gradients[stage].values[i];
            slice.gradients[stage] = {};
        }
        // The small constants keep both averages out of the slow subnormal range when a unit is idle.
        constexpr float tiny = 1e-8F;
        const float step = rate * head_rate;
        for (std::size_t i = 0; i < FloatHead::size; ++i) {
            float& mean = means_[stage].values[i];
            float& power = powers_[stage].values[i];
            mean += 0.1F * (gradient.values[i] + tiny * tiny - mean);
            power += 0.005F * (gradient.values[i] * gradient.values[i] + tiny - power);
            network_.heads[stage].values[i] -= step * mean / std::sqrt(power);
        }
    }

    FloatNetwork& network_;
    const FitOptions& options_;
    std::size_t batches_done_ = 0;
    std::vector<float> row_rates_;
    std::vector<NetworkInput> inputs_ = std::vector<NetworkInput>(batch_size);
    std::vector<FloatRow> row_gradients_ = std::vector<FloatRow>(batch_size);
    std::vector<Slice> slices_ = std::vector<Slice>(slice_count);
    std::vector<FloatHead> means_ = std::vector<FloatHead>(Network::stages);
    std::vector<FloatHead> powers_ = std::vector<FloatHead>(Network::stages);
};

}  // namespace

Network fit_network(const Corpus& corpus, const Network* start, const FitOptions& options) {
    Random random(options.seed);
    // Blank weights have no gradient to follow.
    const bool is_blank =
        start == nullptr || std::ranges::all_of(start->heads().by_stage.front().direct,
                                                [](std::int16_t weight) { return weight == 0; });
    FloatNetwork network = is_blank ? FloatNetwork(random) : FloatNetwork(*start);
    NetworkTrainer trainer(network, options);
    for (int epoch = 0; epoch < options.epochs; ++epoch) {
        corpus.run_epoch(random, [&](std::span<const Sample> lot, double from, double to) {
            const double done = (epoch + to) / options.epochs;
            options.on_progress(done, trainer.train(lot, 1 - (epoch + from) / options.epochs, 1 - done));
        });
    }
    network.even_out();
    return network.quantised();
}

}  // namespace outflank
