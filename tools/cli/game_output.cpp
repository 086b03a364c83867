#include "tools/cli/game_output.hpp"

#include "protocol/transport/console.hpp"
#include "tools/cli/input_output.hpp"

namespace outflank::cli {

Option out_option(std::string help) {
    return {.name = "out", .value = "OUT", .help = std::move(help), .letter = 'o'};
}

const GameFormat& output_format(const CommandLine& line) {
    return *line.parsed("to", [](const std::string& name) { return &format_named(name); })
                .value_or(&format_for(line.text("out").value_or("-")));
}

GameOutput::GameOutput(const GameFormat& format, const std::string& path, Replace replace)
    : draft_(path == "-" ? nullptr : std::make_unique<FileDraft>(path)),
      can_seek_(draft_ && !draft_->is_device()),
      encoder_(format, can_seek_ ? std::optional(path) : std::nullopt),
      pending_(encoder_.header()),
      must_hold_(!pending_.empty() && !can_seek_) {
    if (replace != Replace::by_force && has_contents(path)) replacement_.emplace(path, format);
}

void GameOutput::add(const Game& game) {
    constexpr std::size_t chunk = 65536;
    try {
        const std::string record = encoder_.encode(game);
        pending_ += record;
        if (replacement_) replacement_->add(game, record);
    } catch (const Error& error) {
        throw GameRefused("{}", error.what());
    }
    has_games_ = true;
    if (pending_.size() >= chunk && !must_hold_) flush();
}

void GameOutput::finish() {
    if (!has_games_) return;
    const std::string header = encoder_.header();
    if (replacement_) replacement_->check(header);
    if (must_hold_) pending_.replace(0, header.size(), header);
    flush();
    if (can_seek_) draft_->overwrite_start(header);
    encoder_.save_companions();
    if (draft_) draft_->commit();
}

void GameOutput::flush() {
    draft_ ? draft_->append(pending_) : write_output(pending_);
    pending_.clear();
}

}  // namespace outflank::cli
