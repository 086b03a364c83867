#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/transport/console.hpp"
#include "protocol/transport/dialect.hpp"
#include "tools/terminal/drill_judge.hpp"
#include "tools/terminal/drill_sitting.hpp"

namespace outflank {

struct DrillScreen {
    Theme theme;
    Display display;
    Output output;
    Output prompt;  ///< The prompt has its own output, for a line editor.

    /// A person is typing. After a failure, the board stays until they press Enter.
    bool is_interactive = false;
};

/// Shows one problem after another, reads the answers, and keeps the score. A verdict and the next problem
/// fit in 24 rows together.
class Drill final : public Dialect {
public:
    /// `save` is called after each answer, before the verdict is shown.
    Drill(DrillSitting& sitting, DrillJudge& judge, std::function<void()> save, DrillScreen screen);

    [[nodiscard]] bool interrupts(std::string_view /*line*/) const override { return false; }
    Next execute(const TextLine& line, const std::stop_token& stop) override;
    void finish() override;

private:
    Next take_answer(std::optional<Move> answer);
    void record(Recall recall);
    [[nodiscard]] std::string score() const;
    Next ask_next();
    Next ask_again() const;

    DrillSitting& sitting_;
    DrillJudge& judge_;
    std::function<void()> save_;
    DrillScreen screen_;
    std::optional<DrillSitting::Turn> turn_;
    bool is_paused_ = false;

    // Only the first answer to each problem counts.
    int answered_ = 0;
    int right_ = 0;
    std::optional<double> discs_lost_;  ///< A repertoire has no scores.
};

}  // namespace outflank
