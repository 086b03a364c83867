#pragma once

#include <exception>
#include <mutex>

#include "protocol/json/dispatcher.hpp"
#include "protocol/transport/dialect.hpp"

namespace outflank {

/// A JSON request a line. Requests run side by side, and are answered as they finish.
class JsonDialect final : public Dialect {
public:
    JsonDialect(const Settings& settings, const FilePolicy& files, Output output);

    /// A line is only queued, so `cancel` is never held up by a search.
    [[nodiscard]] bool interrupts(std::string_view /*line*/) const override { return false; }

    Next execute(const TextLine& line, const std::stop_token& stop) override;
    void finish() override;

private:
    void write(const JsonReply& reply);
    void throw_any_failure();

    Output output_;
    std::mutex output_mutex_;
    std::exception_ptr failure_;  ///< A worker cannot throw, so it leaves a failure to write here.
    Dispatcher dispatcher_;
};

}  // namespace outflank
