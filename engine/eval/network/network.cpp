#include "engine/eval/network/network.hpp"

#include <utility>

namespace outflank {

Network::Network(const std::function<NetworkRow()>& next_row, Heads heads)
    : rows_(network_slot_count),
      heads_(std::move(heads)),
      packed_heads_(heads_.by_stage.begin(), heads_.by_stage.end()) {
    for_each_slot([&](std::size_t slot) { rows_[slot] = next_row(); },
                  [&](std::size_t slot, std::size_t image, CornerOrder turn) {
                      rows_[slot] = rows_[image].turned(turn);
                  });
}

std::vector<const NetworkRow*> Network::stored_rows() const {
    std::vector<const NetworkRow*> stored;
    for_each_slot([&](std::size_t slot) { stored.push_back(&rows_[slot]); },
                  [](std::size_t, std::size_t, CornerOrder) {});
    return stored;
}

Network Network::with_heads(Heads heads) const {
    const std::vector<const NetworkRow*> rows = stored_rows();
    auto next = rows.begin();
    return {[&] { return **next++; }, std::move(heads)};
}

}  // namespace outflank
