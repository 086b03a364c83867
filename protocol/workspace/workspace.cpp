#include "protocol/workspace/workspace.hpp"

#include <utility>

#include "engine/book/balanced.hpp"
#include "engine/player/practice.hpp"
#include "engine/player/roles.hpp"
#include "engine/query/review.hpp"
#include "engine/records/transcript.hpp"

namespace outflank {

Workspace::Workspace(Settings settings, FilePolicy files, Use use)
    : settings_(std::move(settings)), files_(std::move(files)), use_(use), session_(settings_.process) {}

std::vector<std::string> Workspace::set(std::optional<Colour> colour, std::string_view name,
                                        std::string_view value) {
    const Setting& setting = find_setting(name);
    if (!overlap(setting.uses, use_)) throw Error("{}: this setting is not used here", setting.name);
    if (setting.names_file(value)) at_place(setting.name, [&] { files_.check_may_name_files(); });
    Settings changed = settings_;
    apply_setting(changed, colour, name, value, audience_of(setting, colour, use_, settings_));
    bool has_new_repertoire = false;
    for (const Colour each : both_colours) {
        const PracticeSettings& before = settings_.players[each].practice;
        const PracticeSettings& after = changed.players[each].practice;
        if (after.imitated != before.imitated ||
            changed.process.database.file != settings_.process.database.file)
            check_imitated(changed.players[each], changed.process.database);
        has_new_repertoire = has_new_repertoire || after.repertoire != before.repertoire;
    }
    settings_ = std::move(changed);
    players_ = {};

    Searcher& searcher = session_.searcher();
    if (setting.restarts_random_numbers) searcher = Searcher();
    searcher.set_resources(settings_.process);
    const ByColour<Player> advising = advisers(settings_);
    searcher.keep_only(
        {&settings_.players.black, &settings_.players.white, &advising.black, &advising.white});
    return has_new_repertoire ? repertoire_notes(settings_.players) : std::vector<std::string>{};
}

void Workspace::set_depth(Colour colour, std::optional<int> depth) {
    settings_.players[colour].limits.depth = depth;
    players_ = {};
}

Player Workspace::with_book(Player player) {
    if (player.book.is_on) player.book.contents = books_.of(player.book, files_).book().own;
    return player;
}

const Player& Workspace::player(Colour colour) {
    std::optional<Player>& cached = players_[colour];
    if (!cached) cached = with_book(settings_.players[colour]);
    return *cached;
}

Player Workspace::adviser(Colour colour) const {
    // In the terminal game, all advice comes from the player of the human's colour.
    return advisers(settings_)[use_ == Use::play ? settings_.terminal.human.value_or(colour) : colour];
}

SearchResult Workspace::hint(int move_count, const SearchCallbacks& callbacks) {
    const Position& position = session_.position();
    const Player player = with_book(adviser(position.mover));
    return session_.ask({.position = position, .player = player, .move_count = move_count}, callbacks);
}

std::string Workspace::describe_adviser() const {
    return describe_searcher(adviser(session_.position().mover));
}

SearchResult Workspace::analyse(const Limits& limits, const SearchCallbacks& callbacks) {
    const Position& position = session_.position();
    const Player analyst = as_analyst(adviser(position.mover));
    return session_.ask({.position = position, .player = analyst, .limits = limits}, callbacks);
}

SearchResult Workspace::choose_or_fall_back(const std::optional<Clock>& clock,
                                            const SearchCallbacks& callbacks,
                                            const std::function<void(std::string_view)>& on_failure) {
    const Position& position = session_.position();
    try {
        return session_.ask(move_query(position, player(position.mover), clock), callbacks);
    } catch (const std::exception& error) {
        on_failure(error.what());
    }
    try {
        const Player& wanted = settings_.players[position.mover];
        const Player plain{.limits = wanted.limits,
                           .noise = wanted.noise,
                           .naivety = wanted.naivety,
                           .book = {.is_on = false}};
        return Searcher({.hash_mebibytes = 1}).answer(move_query(position, plain, clock), callbacks);
    } catch (const std::exception&) {
        return {.moves = {{.move = legal_moves(position.board).front()}}};
    }
}

std::optional<GameReview> Workspace::review(const SearchCallbacks& callbacks) {
    return review_with(session_.searcher(), session_.game(), {adviser(Colour::black), adviser(Colour::white)},
                       callbacks);
}

void Workspace::set_up(std::string_view position) {
    if (lower_case(position) != "balanced") return session_.new_game(parse_position(position));
    std::vector<Game> openings = balanced_openings();
    Random& random = session_.searcher().opening_random(settings_.seed());
    Game opening = std::move(openings[random.below(openings.size())]);
    opening.info.dealt_moves = opening.move_number() - 1;
    session_.new_game(std::move(opening));
}

UserBook& Workspace::book() {
    // The caller may edit the book, and the cached players hold its old contents.
    players_ = {};
    // A level turns the book off for the engine's moves, but not for its owner.
    const Colour mover = session_.position().mover;
    const BookSettings& own = settings_.players[mover].book;
    return books_.of(own.is_on ? own : advisers(settings_)[mover].book, files_);
}

}  // namespace outflank
