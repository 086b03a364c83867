#pragma once

#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "protocol/ggs/client.hpp"

namespace outflank::test {

/// The GGS client `alice`, with no socket and no thread. Time passes, and searches run, only when asked to.
class OfflineClient final : public ServerLink {
public:
    static constexpr std::string_view password = "s3cret";

    explicit OfflineClient(ggs::Terms terms = {}, std::optional<int> matches = std::nullopt,
                           Settings settings = shallow())
        : workspace(std::move(settings)),
          client(workspace, *this,
                 {.login = "alice",
                  .password = std::string(password),
                  .terms = std::move(terms),
                  .matches = matches},
                 {.report = [this](std::string_view text) { shown.emplace_back(text); },
                  .log =
                      [this](char direction, std::string_view text) {
                          shown.push_back(fmt::format("{} {}", direction, text));
                      },
                  .save = [this](const Game& game) { saved.push_back(game); }}) {}

    static Settings shallow() {
        Settings settings;
        apply_setting(settings, std::nullopt, "depth", "2");
        apply_setting(settings, std::nullopt, "book", "off");
        apply_setting(settings, std::nullopt, "hash", "1");
        return settings;
    }

    void log_in() {
        client.receive(
            ": Enter login (yours, or one you'd like to use).\r\n: Enter your password.\r\nREADY\r\n");
        sent.clear();
    }

    /// Runs the background's jobs until there are none.
    void think() {
        while (!jobs_.empty()) {
            const std::function<void()> job = std::move(jobs_.front());
            jobs_.pop_front();
            job();
        }
    }

    void wait(Seconds time) {
        now_ += time;
        client.tick();
    }

    void send(std::string_view bytes) override { sent.emplace_back(bytes.substr(0, bytes.size() - 1)); }
    void drop(std::string_view /*reason*/) override { is_dropped = true; }
    void finish() override { is_finished = true; }
    void run_in_background(std::function<void()> work, std::function<void()> done) override {
        jobs_.push_back(std::move(work));
        jobs_.push_back(std::move(done));
    }
    [[nodiscard]] Seconds now() const override { return now_; }

    std::vector<std::string> sent;   ///< The lines for the server, without their breaks.
    std::vector<std::string> shown;  ///< The reports and the log.
    std::vector<Game> saved;
    bool is_dropped = false;
    bool is_finished = false;
    Workspace workspace;
    ggs::Client client;

private:
    std::deque<std::function<void()>> jobs_;
    Seconds now_{0};
};

}  // namespace outflank::test
