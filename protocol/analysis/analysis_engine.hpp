#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/query/job.hpp"
#include "engine/storage/file_policy.hpp"
#include "protocol/settings/settings.hpp"

/// Stateless questions in the form in which programs send them: a position as text, and settings by name.
namespace outflank {

/// Names and values, for both colours. As with flags, their order does not matter.
using SettingChanges = std::vector<std::pair<std::string, std::string>>;

struct AnalysisRequest {
    Operation operation = Operation::hint;
    std::string position{};  ///< A position, or one game in any format. Empty text is the start.
    int move_count = 1;      ///< How many moves `hint` and `solve` rate.
    bool is_wld = false;     ///< Whether `solve` proves only win, loss or draw.
    SettingChanges settings{};
    std::string move{};                              ///< For `play`.
    std::optional<std::vector<std::string>> only{};  ///< The moves that `hint`, `solve` and `move` consider.
    std::optional<std::vector<int>> turns{};         ///< The numbers of the moves that `analyze` reviews.
    std::optional<TimeControl> clock{};  ///< For `move`: the mover's time for the rest of the game.
    GameFilter filter{};                 ///< For `games`.
};

/// The most that a request's clock, or its increment, may show.
constexpr Seconds longest_request_clock{1e7};

/// The most that a request's settings may ask for.
struct Allowance {
    std::optional<int> threads{};
    std::optional<int> hash_mebibytes{};
    std::optional<Seconds> move_time{};
};

/// Turns requests into jobs and answers them. Any number of threads may call it at once. It keeps as many
/// tables as have ever been in use at the same time.
class AnalysisEngine {
public:
    /// `settings` are the defaults of each request. The user's own book is read now, if `files` has one.
    AnalysisEngine(Settings settings, FilePolicy files, Allowance allowance = {});

    /// Throws an Error if anything is wrong with the request. It does not search.
    [[nodiscard]] AnalysisJob check(const AnalysisRequest& request) const;

    /// Runs the job on the caller's thread.
    [[nodiscard]] Answer answer(const AnalysisJob& job, const SearchCallbacks& callbacks = {}) const;

    /// Asks `request` of each position, side by side on one thread each. A bad position is an Error before
    /// any is searched. After a stop, the answers end before the first that was not finished. The request may
    /// not name moves or turns, since those belong to one position.
    [[nodiscard]] std::vector<Answer> answer_many(const AnalysisRequest& request,
                                                  const std::vector<std::string>& positions,
                                                  const std::stop_token& stop) const;

private:
    /// Takes searchers out of `idle_`, and makes any more that are needed.
    [[nodiscard]] std::list<Searcher> borrow(std::size_t count) const;
    void give_back(std::list<Searcher> searchers) const;

    Settings settings_;
    FilePolicy files_;
    Allowance allowance_;
    std::unique_ptr<std::mutex> mutex_ = std::make_unique<std::mutex>();  ///< It guards `idle_`.
    mutable std::list<Searcher> idle_;
};

/// Applies `changes` to `settings`. A setting that needs a whole game, such as `ponder`, is an Error.
[[nodiscard]] Settings with_changes(Settings settings, const SettingChanges& changes,
                                    const FilePolicy& files);

}  // namespace outflank
