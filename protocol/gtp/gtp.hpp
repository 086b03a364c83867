#pragma once

#include "protocol/transport/dialect.hpp"
#include "protocol/workspace/workspace.hpp"

namespace outflank {

/// The Go Text Protocol, version 2: its framing of commands and replies.
class GtpDialect final : public Dialect {
public:
    GtpDialect(Workspace& workspace, Output output);

    [[nodiscard]] bool interrupts(std::string_view line) const override;
    [[nodiscard]] bool may_write_file(std::string_view line) const override;
    Next execute(const TextLine& line, const std::stop_token& stop) override;

private:
    Workspace& workspace_;
    Output output_;
};

}  // namespace outflank
