#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "tools/train/device/device_kind.hpp"

namespace outflank {

/// What every step of training shares.
struct TrainingContext {
    int threads = 1;
    trainer::DeviceKind device =
        trainer::DeviceKind::cpu;  ///< For the network, the policy and a teacher's games.
    std::function<void(std::string_view activity, double done)> on_progress = [](std::string_view, double) {};
    std::function<void(const std::string& summary)> on_step = [](const std::string&) {};
};

}  // namespace outflank
