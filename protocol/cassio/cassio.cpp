#include "protocol/cassio/cassio.hpp"

#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "protocol/report/report.hpp"

namespace outflank {
namespace {

constexpr std::string_view cassio_ready = "ready.\n";

/// Removes the prefix and the command's name from the line. There is no name if either is missing.
std::string take_cassio_command(std::string_view& line) {
    return lower_case(take_word(line)) == "engine-protocol" ? lower_case(take_word(line)) : "";
}

bool is_cassio_search(std::string_view name) {
    return name == "midgame-search" || name == "endgame-search";
}

}  // namespace

CassioDialect::CassioDialect(Workspace& workspace, Output output)
    : workspace_(workspace), output_(std::move(output)) {}

bool CassioDialect::interrupts(std::string_view line) const {
    const std::string name = take_cassio_command(line);
    return name == "stop" || (name == "quit" && gauge_.is_under_way());
}

Dialect::Arrival CassioDialect::on_arrival(std::string_view line) {
    std::string_view arguments = line;
    const std::string name = take_cassio_command(arguments);
    const std::scoped_lock lock(mutex_);
    if (is_cassio_search(name)) ++unanswered_searches_;
    if (unanswered_searches_ == 0 || (name != "get-search-infos" && !trim(line).empty()))
        return Dialect::on_arrival(line);
    const std::optional<Seconds> time = gauge_.elapsed();
    output_(name.empty() ? "ok.\n"
                         : fmt::format("node {}, time {:.3f}\n", time ? gauge_.nodes.load() : 0,
                                       time.value_or(Seconds{0}).count()));
    return Arrival::answered;
}

Dialect::Next CassioDialect::execute(const TextLine& line, const std::stop_token& stop) {
    std::string_view arguments = line.text;
    const std::string name = take_cassio_command(arguments);
    std::string reply;
    try {
        if (name != "quit") line.check_length();
        if (name.empty() && !trim(line.text).empty())
            throw Error("{} is not ENGINE-PROTOCOL and a command", excerpt(line.text));
        reply = answer(name, arguments, stop);
    } catch (const std::exception& error) {
        reply = fmt::format("ERROR: {}\n{}", printable(error.what()), cassio_ready);
    }
    const std::scoped_lock lock(mutex_);
    if (is_cassio_search(name) && unanswered_searches_ > 0) --unanswered_searches_;
    if (!reply.empty()) output_(reply);
    return name == "quit" ? Next::quit : Next::carry_on;
}

std::string CassioDialect::answer(const std::string& name, std::string_view arguments,
                                  const std::stop_token& stop) {
    if (name == "midgame-search") return search(parse_midgame_search(arguments), stop);
    if (name == "endgame-search") return search(parse_endgame_search(arguments), stop);
    if (name == "get-version")
        return fmt::format("version: Outflank {}\n{}", program_version(), cassio_ready);
    if (name == "quit") return "bye bye.\n";
    if (name == "init" || name == "new-position" || name == "empty-hash") session_.new_game(Game());
    // Another program's bounds are not taken into the table, where they could spoil a proof.
    if (name == "feed-hash" || name == "empty-hash") return "";
    if (name.empty() || name == "init" || name == "new-position" || name == "get-search-infos" ||
        name == "stop")
        return std::string(cassio_ready);
    throw Error("unknown command {}", excerpt(name));
}

std::string CassioDialect::search(const CassioSearch& asked, const std::stop_token& stop) {
    const SearchGauge::Run run(gauge_);
    session_.resume_game(Game(asked.position));
    const SearchResult result =
        workspace_.analyse(asked.limits(), {.stop = stop, .node_count = &gauge_.nodes});
    // A stopped search has no bounds to report. The `stop` command sends the `ready.`
    if (stop.stop_requested()) return "";
    return format_cassio_result(asked, result, gauge_.elapsed().value()).append(cassio_ready);
}

}  // namespace outflank
