#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "protocol/transport/dialect.hpp"
#include "protocol/workspace/workspace.hpp"

namespace outflank {

/// The NBoard protocol, version 2. NBoard parses every line that it gets and opens a dialog on a bad one, so
/// all prose goes into `status` lines, all text is ASCII, and no number has an exponent.
class NBoardDialect final : public Dialect {
public:
    NBoardDialect(Workspace& workspace, Output output);

    [[nodiscard]] bool interrupts(std::string_view line) const override;
    [[nodiscard]] bool may_write_file(std::string_view line) const override;
    Next execute(const TextLine& line, const std::stop_token& stop) override;

private:
    /// Each command gets the rest of its line.
    struct Call {
        std::string_view arguments;
        std::stop_token stop;
    };

    void greet(const Call& call);
    void set(const Call& call);
    void move(const Call& call);
    void ping(const Call& call);
    void go(const Call& call);
    void hint(const Call& call);
    void analyze(const Call& call);
    void learn(const Call& call);

    void note_failure(std::string_view cause);
    void clear_status();

    Workspace& workspace_;
    Session& session_ = workspace_.session();
    Output output_;

    /// The depths of a level that was given at the start. NBoard always sends a depth, which is then used
    /// only for hints.
    ByColour<std::optional<int>> level_depths_;

    /// The status line of a `go` or `learn` that failed. NBoard asks for hints at once, and their status
    /// would replace this line unread. So it is sent again after each hint, until the next `go` or `learn`.
    std::string failure_;
};

}  // namespace outflank
