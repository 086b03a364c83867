#include "engine/records/game_file.hpp"
#include "protocol/transport/console.hpp"
#include "tools/cli/input_output.hpp"
#include "tools/cli/subcommands.hpp"

namespace outflank::cli {
namespace {

/// Games on their way to a file or to stdout.
class Conversion {
public:
    Conversion(const GameFormat& format, const std::string& path)
        : draft_(path == "-" ? nullptr : std::make_unique<FileDraft>(path)),
          can_seek_(draft_ && !draft_->is_device()),
          encoder_(format, can_seek_ ? std::optional(path) : std::nullopt),
          pending_(encoder_.header()),
          must_hold_(!pending_.empty() && !can_seek_) {}

    void add(const Game& game) {
        constexpr std::size_t chunk = 65536;
        try {
            pending_ += encoder_.encode(game);
        } catch (const Error& error) {
            throw GameRefused("{}", error.what());
        }
        has_games_ = true;
        if (pending_.size() >= chunk && !must_hold_) flush();
    }

    /// If no game was good, an old file stays.
    void finish() {
        if (!has_games_) return;
        const std::string header = encoder_.header();
        if (must_hold_) pending_.replace(0, header.size(), header);
        flush();
        if (can_seek_) draft_->overwrite_start(header);
        encoder_.save_companions();
        if (draft_) draft_->commit();
    }

private:
    void flush() {
        draft_ ? draft_->append(pending_) : write_output(pending_);
        pending_.clear();
    }

    std::unique_ptr<FileDraft> draft_;
    bool can_seek_;
    GameEncoder encoder_;
    std::string pending_;
    bool must_hold_;  ///< A header counts the games, and a pipe cannot go back to it.
    bool has_games_ = false;
};

}  // namespace

int convert(const Arguments& arguments) {
    const CommandLine line(
        {.usage = "outflank convert FILE... [-o OUT] [--to FORMAT]",
         .description = "Writes the games of files in any format in another. A bad game is reported, and the "
                        "rest go on.",
         .example = "echo 1. F5 D6 2. C3 D3 | outflank convert - --to ggf",
         .options =
             {{"to", "FORMAT",
               "moves, board, grid, ggf, pgn, sgf, gogui or wthor (default: by OUT's extension)."},
              {.name = "out", .value = "OUT", .help = "Where to write (default: stdout).", .letter = 'o'},
              split_option()},
         .most_operands = -1},
        arguments);
    if (line.operands().empty()) throw UsageError("name a file of games, or - for stdin");
    if (!line.has("to") && !line.has("out")) throw UsageError("--to is required");
    const std::string out = line.text("out").value_or("-");
    const GameFormat format = line.parsed("to", [](const std::string& name) { return format_named(name); })
                                  .value_or(format_for(out));
    // Converting a file in place is this command's job. Adding to it through stdout, while it is read, is
    // not.
    if (out == "-") check_not_an_input(out, {line.operands().begin(), line.operands().end()});
    Conversion conversion(format, out);
    bool all_went_well = true;
    for (const std::string& path : line.operands()) {
        all_went_well &=
            for_each_game(path, read_options(line),
                          [&](std::size_t /*number*/, const Game& game) { conversion.add(game); });
    }
    for (const std::string& path : line.operands()) {
        if (!all_went_well && is_same_file(out, path))
            throw Error("{}: left as it was, because games would be lost", out);
    }
    conversion.finish();
    return all_went_well ? 0 : 1;
}

}  // namespace outflank::cli
