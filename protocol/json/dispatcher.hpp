#pragma once

#include "engine/query/batch_runner.hpp"
#include "protocol/json/request.hpp"

namespace outflank {

/// Passes the JSON requests of any number of callers to a batch runner, which has as many workers as the
/// `threads` setting says. Any thread may call any method.
class Dispatcher {
public:
    /// Tells callers apart, so that none can cancel another's requests.
    using CallerId = std::uint64_t;

    /// Gets any partial replies and then exactly one last reply, on any thread. It must not throw.
    using Deliver = std::function<void(JsonReply reply)>;

    /// With a limit on time, a request also may not ask for more time, threads or memory than the host
    /// allows.
    Dispatcher(const Settings& settings, const FilePolicy& files, BatchLimits limits);

    /// A request that needs no worker is answered before this returns.
    void submit(CallerId caller, const JsonRequest& request, const Deliver& deliver);

    /// A request's task has its caller as the owner, and its id as the name.
    [[nodiscard]] BatchRunner& runner() { return runner_; }

private:
    AnalysisEngine engine_;
    BatchRunner runner_;
};

}  // namespace outflank
