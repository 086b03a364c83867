#include "tools/terminal/last_game.hpp"

#include <utility>

#include "engine/player/levels.hpp"
#include "engine/records/game_file.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {
namespace {

// These tags of PGN hold the settings of the same names.
constexpr std::string_view human_tag = "OutflankHuman";
constexpr std::string_view level_tag = "OutflankLevel";

std::optional<int> machines_level(const Settings& settings) {
    return level_of(settings.players[other(settings.terminal.human.value_or(Colour::black))]);
}

/// Text that changes whenever the game is worth saving again.
std::string moves_and_ending(const Game& game) {
    return write_transcript(game) + (ends_in_resignation(game) && !game.plies().empty() ? "resigned" : "");
}

}  // namespace

bool ends_in_resignation(const Game& game) {
    return game.info.ending == Ending::resigned && game.info.result && !game.last_position().board.is_over();
}

LastGame::LastGame(std::filesystem::path file) : file_(std::move(file)) {
    try {
        if (has_contents(file_)) earlier_ = load_game(file_, 1);
    } catch (const Error& error) {
        problem_ = error.what();
    }
}

std::string LastGame::offer() const {
    if (!problem_.empty()) return "Your last game cannot be read: " + problem_;
    if (!earlier_) return "";
    if (earlier_->position().board.is_over() || ends_in_resignation(*earlier_))
        return "Type 'resume' to see your last game again.";
    return fmt::format("Type 'resume' to go on with your last game, at move {}.", earlier_->move_number());
}

void LastGame::end() {
    if (current_) earlier_ = std::exchange(current_, std::nullopt);
    moves_.reset();
}

void LastGame::begin(const Game& game) {
    moves_ = moves_and_ending(game);
}

void LastGame::keep(const Game& game, const Settings& settings) {
    const std::string moves = moves_and_ending(game);
    if (file_.empty() || !moves_ || std::exchange(*moves_, moves) == moves) return;
    current_ = game;
    current_->info.tags.push_back({std::string(human_tag), find_setting("human").show(settings)});
    if (const std::optional<int> level = machines_level(settings))
        current_->info.tags.push_back({std::string(level_tag), std::to_string(*level)});
    try {
        make_folder(file_.parent_path());
        save_game(file_, format_named("pgn"), *current_);
        is_from_this_run_ = true;
    } catch (const Error& error) {
        is_from_this_run_ = false;
        if (!std::exchange(has_failed_, true))
            throw Error("This game cannot be kept for next time, so save it yourself: {}", error.what());
    }
}

void LastGame::resume(Workspace& workspace) {
    if (!earlier_) throw Error("there is no earlier game to resume");
    Game game = *earlier_;
    const bool has_level = machines_level(workspace.settings()).has_value();
    for (const auto& [name, value] : game.info.tags) {
        if (name == human_tag) workspace.set(std::nullopt, "human", value);
        if (name == level_tag && !has_level) workspace.set(std::nullopt, "level", value);
    }
    std::erase_if(game.info.tags,
                  [](const Detail& tag) { return tag.name == human_tag || tag.name == level_tag; });
    while (!game.at_end()) game.step();
    workspace.session().new_game(std::move(game));
    end();
    begin(workspace.session().game());
}

}  // namespace outflank
