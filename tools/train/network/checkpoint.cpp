#include "tools/train/network/checkpoint.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "engine/base/bytes.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"

namespace outflank::trainer {
namespace {

/// The body has the design's fingerprint, the progress, and the heads as floats. Then each row has a byte,
/// which is 0 if all its values are. Any other row follows that byte as 16-bit integers.
constexpr Envelope checkpoint_envelope{
    .magic = "OFTRAINR", .version = 1, .description = "training checkpoint"};

using StoredBlock = std::array<std::int16_t, block_size>;

}  // namespace

std::string encode_checkpoint(const FloatNetwork& network, const TrainingProgress& progress) {
    ByteWriter out;
    out.put_text(network.design.fingerprint().text());
    out.put(progress.steps_done);
    out.put_text(progress.record);
    out.put_all(network.heads.values.items());
    std::vector<StoredBlock> stored(network.layout.row_blocks());
    const Block* next = network.rows.values.data();
    for (std::size_t row = 0; row < network.features.row_count(); ++row) {
        for (StoredBlock& block : stored) {
            const Block steps = *next++ * FloatNetwork::stored_steps;
            for (std::size_t i = 0; i < block_size; ++i) block[i] = static_cast<std::int16_t>(steps[i]);
        }
        const bool is_present =
            std::ranges::any_of(stored, [](const StoredBlock& block) { return block != StoredBlock{}; });
        out.put(static_cast<std::uint8_t>(is_present));
        if (is_present) out.put_all<StoredBlock>(stored);
    }
    return checkpoint_envelope.seal(out.bytes());
}

TrainingProgress decode_checkpoint(std::string_view file, FloatNetwork& network) {
    ByteReader in(checkpoint_envelope.open(file));
    const std::string differences =
        Fingerprint::from_text(in.get_text()).differences_from(network.design.fingerprint());
    if (!differences.empty()) throw Error("the checkpoint has another design: {}", printable(differences));
    const TrainingProgress progress{.steps_done = in.get<int>(), .record = std::string(in.get_text())};

    in.get_all(network.heads.values.items());
    for (std::size_t i = 0; i < network.heads.values.size() * block_size; ++i) {
        const float weight = number_at(network.heads.values.items(), i);
        if (std::isnan(weight) || std::abs(weight) > head_limit)
            throw Error("the checkpoint is damaged: a weight is out of range");
    }
    std::vector<StoredBlock> stored(network.layout.row_blocks());
    std::size_t next = 0;
    for (std::size_t row = 0; row < network.features.row_count(); ++row) {
        std::ranges::fill(stored, StoredBlock{});
        if (in.get<std::uint8_t>() != 0) in.get_all<StoredBlock>(stored);
        for (const StoredBlock& block : stored) {
            Block steps{};
            for (std::size_t i = 0; i < block_size; ++i) steps[i] = block[i];
            network.rows.values[next++] =
                (steps * (1 / FloatNetwork::stored_steps)).within(-row_limit, row_limit);
        }
    }
    if (!in.at_end()) throw Error("the checkpoint is damaged: it is too long");
    network.settle();
    return progress;
}

}  // namespace outflank::trainer
