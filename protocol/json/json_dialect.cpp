#include "protocol/json/json_dialect.hpp"

#include "engine/base/text.hpp"

namespace outflank {
namespace {

/// With this many requests waiting, no more are read until one starts.
constexpr std::size_t most_waiting_lines = 4096;

}  // namespace

JsonDialect::JsonDialect(const Settings& settings, const FilePolicy& files, Output output)
    : output_(std::move(output)),
      dispatcher_(settings, files, {.most_waiting = most_waiting_lines, .waits_for_room = true}) {}

Dialect::Next JsonDialect::execute(const TextLine& line, const std::stop_token& /*stop*/) {
    if (line.is_too_long) {
        write(error_reply("", fmt::format("a request may have at most {} bytes", longest_line)));
    } else if (!trim(line.text).empty()) {
        dispatcher_.submit(0, parse_request(line.text), [this](const JsonReply& reply) { write(reply); });
    }
    throw_any_failure();
    return Next::carry_on;
}

void JsonDialect::finish() {
    dispatcher_.runner().wait_until_idle();
    throw_any_failure();
}

void JsonDialect::write(const JsonReply& reply) {
    const std::scoped_lock lock(output_mutex_);
    try {
        if (!failure_) output_(reply.text + '\n');
    } catch (...) {
        failure_ = std::current_exception();
    }
}

void JsonDialect::throw_any_failure() {
    const std::scoped_lock lock(output_mutex_);
    if (failure_) std::rethrow_exception(failure_);
}

}  // namespace outflank
