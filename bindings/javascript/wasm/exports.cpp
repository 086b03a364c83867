#include <exception>
#include <optional>
#include <stop_token>
#include <string>

#include <fmt/format.h>

#include "bindings/javascript/wasm/host.hpp"
#include "engine/platform/stop.hpp"
#include "engine/records/line_reader.hpp"
#include "protocol/json/request.hpp"

// What JavaScript calls. Both functions take a JSON request, and return text that lasts until the next call.
namespace outflank {
namespace {

/// Each worker has an instance of the module to itself, and makes one call at a time.
struct Instance {
    std::optional<AnalysisEngine> engine;
    std::stop_source stop;
    std::string reply;
};

Instance& instance() {
    static Instance only;
    return only;
}

std::string configure(std::string_view text) {
    const JsonRequest request = parse_request(text);
    if (request.refusal) return request.refusal->text;
    try {
        instance().engine.emplace(with_changes({}, request.query.settings, FilePolicy{}), FilePolicy{});
        return "";
    } catch (const std::exception& error) {
        return error_reply("", error.what()).text;
    }
}

std::string answer(std::string_view request) {
    if (request.size() > longest_line)
        return error_reply("", fmt::format("a request may have at most {} bytes", longest_line)).text;
    Instance& self = instance();
    self.stop = {};
    poll_host();
    return answer_json(self.engine.value(), request, self.stop.get_token(),
                       [](std::string_view partial) { host_send_partial(partial.data(), partial.size()); });
}

}  // namespace

void poll_host() {
    if (host_is_cancelled()) instance().stop.request_stop();
}

/// Makes the request's settings the defaults. It returns a refusal, or else empty text.
extern "C" const char* outflank_configure(const char* request) {
    instance().reply = configure(request);
    return instance().reply.c_str();
}

/// Returns the request's last reply. `outflank_configure` must have succeeded.
extern "C" const char* outflank_answer(const char* request) {
    instance().reply = answer(request);
    return instance().reply.c_str();
}

}  // namespace outflank
