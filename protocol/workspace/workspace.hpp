#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/session/session.hpp"
#include "engine/storage/user_book.hpp"
#include "protocol/settings/settings.hpp"

namespace outflank {

/// What one user works with: a session, the settings that give it its players, and the user's files. Every
/// dialect that plays a game is given one.
class Workspace {
public:
    /// `files` restricts later calls. It does not restrict `settings`, whose files the host has chosen.
    explicit Workspace(Settings settings = {}, FilePolicy files = {}, Use use = Use::engine);

    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] const Session& session() const { return session_; }
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const FilePolicy& files() const { return files_; }
    [[nodiscard]] Use use() const { return use_; }

    /// Changes a setting that `use` reads. Returns any notes on a repertoire that it has read.
    std::vector<std::string> set(std::optional<Colour> colour, std::string_view name, std::string_view value);

    /// Changes the number alone. If the depth was for the opponent only, it still is.
    void set_depth(Colour colour, std::optional<int> depth);

    /// The player that chooses `colour`'s moves. The user's own book is read on first use.
    [[nodiscard]] const Player& player(Colour colour);

    /// The player that advises `colour`. Its book has not been read, so it suits all but a hint.
    [[nodiscard]] Player adviser(Colour colour) const;

    /// The best moves by the mover's adviser, with its book. A finished game has none.
    SearchResult hint(int move_count, const SearchCallbacks& callbacks = {});

    /// What `hint` searches with, in the words of a report.
    [[nodiscard]] std::string describe_adviser() const;

    /// The best move under the caller's own limits, by the bare search of the mover's adviser.
    SearchResult analyse(const Limits& limits, const SearchCallbacks& callbacks = {});

    /// The mover's move, for a host that would wait for ever without one. If the player cannot be used,
    /// `on_failure` is told why. The move then comes from a small search with no book, or is just legal.
    [[nodiscard]] SearchResult choose_or_fall_back(const std::optional<Clock>& clock,
                                                   const SearchCallbacks& callbacks,
                                                   const std::function<void(std::string_view)>& on_failure);

    /// Reviews the moves so far. A stop leaves no result.
    [[nodiscard]] std::optional<GameReview> review(const SearchCallbacks& callbacks);

    /// Starts a game from a position as people write it, or from a random even opening if it is `balanced`.
    void set_up(std::string_view position);

    /// The user's book for the side to move. It is an Error if the book is off.
    [[nodiscard]] UserBook& book();

private:
    [[nodiscard]] Player with_book(Player player);

    Settings settings_;
    FilePolicy files_;
    Use use_;
    Session session_;
    UserBooks books_;
    ByColour<std::optional<Player>>
        players_;  ///< A cache: copying a player takes longer than an instant move.
};

}  // namespace outflank
