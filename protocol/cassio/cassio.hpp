#pragma once

#include <mutex>
#include <string>
#include <string_view>

#include "protocol/cassio/cassio_search.hpp"
#include "protocol/transport/dialect.hpp"
#include "protocol/transport/search_gauge.hpp"
#include "protocol/workspace/workspace.hpp"

namespace outflank {

/// Cassio's engine protocol. Each search carries its position, window, depth and precision, and the host
/// keeps the time. Cassio kills an engine that is silent, so its polls are answered while a search runs.
class CassioDialect final : public Dialect {
public:
    CassioDialect(Workspace& workspace, Output output);

    [[nodiscard]] bool interrupts(std::string_view line) const override;
    Arrival on_arrival(std::string_view line) override;
    Next execute(const TextLine& line, const std::stop_token& stop) override;

private:
    /// Each returns its whole reply, which may be empty.
    std::string answer(const std::string& name, std::string_view arguments, const std::stop_token& stop);
    std::string search(const CassioSearch& asked, const std::stop_token& stop);

    Workspace& workspace_;
    Session& session_ = workspace_.session();
    Output output_;
    SearchGauge gauge_;

    /// Held for all output, so that no poll reports a search that has already answered `ready.`
    std::mutex mutex_;
    int unanswered_searches_ = 0;
};

}  // namespace outflank
