#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/eval/weights.hpp"
#include "engine/platform/files.hpp"
#include "tools/train/network/checkpoint.hpp"

namespace outflank::trainer {

/// A network whose training goes in numbered steps, and is saved after each. Several processes may share the
/// file: the first to come to a step takes it, and the others wait for the result.
class Learner {
public:
    Learner(const Device& device, Design design, std::filesystem::path file)
        : network_(device, std::move(design)), file_(std::move(file)) {}

    /// Changes the network, and returns lines for its record.
    using Step = std::function<std::string(FloatNetwork& network)>;

    /// Takes the step with this number, counted from 1, unless the file is already that far.
    void take_step(int number, const Step& step) {
        if (progress_.steps_done >= number) return;
        const ReplacementLock lock(file_);
        if (exists(file_)) catch_up();
        if (progress_.steps_done >= number) return;
        if (progress_.steps_done + 1 != number)
            throw Error("{} went back to step {} during this run", file_.string(), progress_.steps_done);
        progress_ = {.steps_done = number, .record = progress_.record + step(network_)};
        const std::string contents = encode_checkpoint(network_, progress_);
        save_file(file_, contents);
        name_ = weights_name(contents);
    }

    [[nodiscard]] const FloatNetwork& network() const { return network_; }
    [[nodiscard]] const TrainingProgress& progress() const { return progress_; }

    /// The checksum of its checkpoint.
    [[nodiscard]] const std::string& name() const { return name_; }

private:
    void catch_up() {
        const std::string contents = read_file(file_);
        if (!name_.empty() && contents.size() >= sizeof(std::uint32_t) && weights_name(contents) == name_)
            return;
        progress_ = at_place(file_.string(), [&] { return decode_checkpoint(contents, network_); });
        name_ = weights_name(contents);
    }

    FloatNetwork network_;
    std::filesystem::path file_;
    TrainingProgress progress_;
    std::string name_;
};

}  // namespace outflank::trainer
