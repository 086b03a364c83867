#include "protocol/workspace/saving.hpp"

#include <algorithm>

#include "engine/book/growth.hpp"
#include "engine/platform/files.hpp"
#include "engine/records/game_file.hpp"
#include "engine/records/line_reader.hpp"
#include "engine/search/timing.hpp"
#include "engine/storage/game_replacement.hpp"
#include "protocol/settings/settings_file.hpp"

namespace outflank {
namespace {

/// `replaceable` is the one file in use that the caller means to replace.
void check_may_write(const Workspace& workspace, const std::filesystem::path& file,
                     const std::filesystem::path& replaceable = {}) {
    workspace.files().check_may_name_files();
    if (!is_same_file(file, replaceable))
        check_not_an_input(file, files_in_use(workspace.settings(), workspace.files()));
}

const Player& movers_player(const Workspace& workspace) {
    return workspace.settings().players[workspace.session().position().mover];
}

}  // namespace

Game load_game(const Workspace& workspace, const std::filesystem::path& file, std::size_t number,
               const ReadOptions& options) {
    workspace.files().check_may_name_files();
    return load_game(file, number, options);
}

void save_game(const Workspace& workspace, const std::filesystem::path& file, const GameFormat& format,
               const Game& game, Replace replace) {
    check_may_write(workspace, file);
    replace_with_game(file, format, game, replace);
}

void save_settings(const Workspace& workspace, const std::optional<std::filesystem::path>& file,
                   Replace replace) {
    const std::filesystem::path& usual = workspace.files().settings_file;
    if (file) check_may_write(workspace, *file, usual);
    if (!file && usual.empty()) throw Error("there is no settings file to save to");
    const std::filesystem::path path = file.value_or(usual);
    std::string old_text = has_contents(path) && !binary_store_in(path) ? read_text(path) : "";
    if (file && !is_same_file(path, usual) && !holds_settings(old_text)) {
        if (replace != Replace::by_force) check_holds_no_data(path);
        old_text.clear();
    }
    const std::string text = at_place(
        path.string(), [&] { return format_settings(workspace.settings(), workspace.use(), old_text); });
    if (!file) make_folder(path.parent_path());
    save_file(path, text);
}

void save_book(Workspace& workspace, const std::optional<std::filesystem::path>& file, Replace replace) {
    if (file) check_may_write(workspace, *file, book_file(movers_player(workspace).book, workspace.files()));
    workspace.book().save(file, replace);
}

void learn_current_game(Workspace& workspace, const std::function<void(double)>& on_progress) {
    const Session& session = workspace.session();
    int depth = 0;
    for (const Colour colour : both_colours) {
        constexpr int midgame_empties = 40;
        Limits limits = workspace.settings().players[colour].limits;
        const std::optional<TimeControl>& control =
            session.time_control() ? session.time_control() : session.game().info.time_controls[colour];
        if (control) limits.clock = share_of(Clock(*control), midgame_empties);
        depth = std::max(depth, book_depth_for(limits));
    }
    const std::shared_ptr<const Weights>& weights = movers_player(workspace).strategy.weights;
    BatchSearch searches(weights ? weights : embedded_weights(Model::network),
                         workspace.settings().process.threads);
    workspace.book().learn(session.game(), searches, depth, on_progress);
}

}  // namespace outflank
