#include "protocol/ggs/client.hpp"

#include <span>
#include <utility>

#include <boost/algorithm/string/replace.hpp>

#include "engine/records/format.hpp"
#include "engine/records/ggf.hpp"

namespace outflank::ggs {
namespace {

/// After this much silence the client sends an empty line. After twice as much it drops the connection.
constexpr Seconds patience{20};

constexpr int most_reloads = 3;

/// True for the server's notice that the Othello service has come (`+ /os 1`) or gone (`- /os`).
bool tells_of_othello(std::string_view text, std::string_view sign) {
    return take_word(text) == sign && take_word(text) == "/os";
}

}  // namespace

Client::Client(Workspace& workspace, ServerLink& link, ClientOptions options, ClientOutputs outputs)
    : link_(link),
      options_(std::move(options)),
      outputs_(std::move(outputs)),
      move_finder_(workspace, link, games_, [this](const std::string& game_id, const Ply& ply) {
          send(to_othello(fmt::format("play {} {}", game_id, format_ggf_move(ply))));
      }) {}

void Client::receive(std::string_view bytes) {
    connection_.heard_at = link_.now();
    connection_.has_pinged = false;
    for (const std::string& line : connection_.lines.feed(bytes)) {
        if (has_left_) return;
        outputs_.log('>', shown(line));
        if (connection_.stage != Stage::logged_in) {
            log_in(line);
        } else if (const std::optional<Message> message = connection_.messages.feed(line)) {
            hear(*message);
        }
    }
    move_finder_.attend();
}

void Client::tick() {
    if (!connection_.heard_at) connection_.heard_at = link_.now();
    const Seconds silence = link_.now() - *connection_.heard_at;
    if (silence > 2 * patience) return link_.drop("the server is silent");
    if (silence > patience && connection_.stage == Stage::logged_in &&
        !std::exchange(connection_.has_pinged, true))
        send("");
    if (lobby_) lobby_->tick(link_.now());
}

void Client::lose_connection(std::string_view reason) {
    connection_ = {};
    close_lobby();
    report(fmt::format("No connection: {}", reason));
}

void Client::leave() {
    if (std::exchange(has_left_, true)) return;
    if (connection_.stage == Stage::logged_in) send("quit");
    link_.finish();
    close_lobby();
}

/// No user can speak to us yet, so a prompt is the server's. The password is sent once, and only when asked
/// for.
void Client::log_in(std::string_view line) {
    Stage& stage = connection_.stage;
    if (line.starts_with(": ERR"))
        throw Error("the server refused the login {}: {}", options_.login, shown(trim(line.substr(5))));
    if (stage == Stage::greeting && line.starts_with(": Enter login")) {
        stage = Stage::sent_login;
        send(options_.login);
    } else if (stage == Stage::sent_login && line.starts_with(": Enter your password")) {
        stage = Stage::sent_password;
        outputs_.log('<', "(the password)");
        link_.send(options_.password + '\n');
    } else if (stage == Stage::sent_password && is_prompt(line)) {
        stage = Stage::logged_in;
        report(fmt::format("Logged in as {}", options_.login));
        for (const char* command : {"verbose -news -faq -help -ack", "vt100 -", "notify + /os"})
            send(command);
        enter_lobby();
    }
}

void Client::enter_lobby() {
    lobby_.emplace(
        options_.login, options_.terms, [this](std::string_view line) { send(line); },
        [this](std::string_view text) { report(text); });
    lobby_->enter(link_.now());
}

/// The games are saved as far as they went, since the server keeps only rated ones.
void Client::close_lobby() {
    lobby_.reset();
    reloads_ = 0;
    const LiveGames games = std::exchange(games_, {});
    move_finder_.attend();
    for (const auto& [id, game] : games) save(game.record("", std::nullopt));
}

void Client::hear(const Message& message) {
    const std::string& first_line = message.lines.front();
    if (message.sender == Sender::server) return hear_server(first_line);
    if (message.sender == Sender::other) {
        std::string_view text = first_line;
        if (take_word(text).ends_with(':')) report(fmt::format("Chat from {}", first_line));
        return;
    }
    if (!lobby_) return;
    if (first_line.starts_with("ERR ")) return lobby_->hear_refusal(first_line.substr(4));
    try {
        hear_othello(message.lines);
    } catch (const Error& error) {
        report(fmt::format("Cannot read {}: {}", excerpt(shown(first_line)), error.what()));
    }
}

void Client::hear_server(std::string_view text) {
    if (text.starts_with("User ") && text.ends_with(" disconnected you."))
        throw Error("the server says: {}", shown(text));
    if (tells_of_othello(text, "+")) {
        if (!lobby_) enter_lobby();
    } else if (tells_of_othello(text, "-") || text == "ERR user '/os' not found.") {
        if (lobby_) report("Waiting for the Othello service, which is down");
        close_lobby();
    }
}

void Client::hear_othello(const std::vector<std::string>& lines) {
    std::string_view text = lines.front();
    const std::string_view kind = take_word(text);
    std::string_view rest = text;
    const std::string_view subject = take_word(rest);
    if (kind == "+" && subject == "match") return lobby_->begin_match(parse_match_notice(rest));
    if (kind == "-" && subject == "match") return end_match(parse_match_notice(rest));
    if (kind == "+" && subject.starts_with('.')) return lobby_->consider(parse_offer(text));
    if (kind == "join" || kind == "update") return follow_game(lines);
    if (kind == "end") return end_game(text);
    if (kind == "stored") return lobby_->read_stored(std::span(lines).subspan(1), link_.now());
    if (kind == "-") return lobby_->forget_offer(subject);
    // The service passes on what players and onlookers say, after the game's id, an audience and a rating.
    if (kind.starts_with('.')) {
        take_word(rest);
        report(fmt::format("Chat from {}", rest));
    }
    const auto game = games_.find(std::string(subject));
    if (game == games_.end()) return;
    if (kind == "timeout" || kind == "fatal-timeout") {
        game->second.note_timeout();
        report(fmt::format("Game {}: {} has used up the {}", subject, take_word(rest),
                           kind == "timeout" ? "main time" : "extension"));
    } else if (kind == "error") {
        report(fmt::format("Game {}: the server says: {}", subject, rest));
        reload(game->first);
    }
}

void Client::end_match(const MatchNotice& notice) {
    if (!notice.opponent_of(options_.login)) return;
    std::erase_if(games_, [&](const LiveGames::value_type& game) {
        if (match_of(game.first) != notice.id) return false;
        // The score of a synchro match is the mean of two games, so it is saved with neither.
        save(game.second.record(notice.first, game.first == notice.id ? notice.score : std::nullopt));
        return true;
    });
    lobby_->end_match(notice);
    reloads_ = 0;
    if (notice.score) ++matches_played_;
    if (options_.matches && matches_played_ >= *options_.matches && !lobby_->is_playing()) return leave();
    lobby_->look_for_match(link_.now());
}

void Client::follow_game(const std::vector<std::string>& lines) {
    std::string_view header = lines.front();
    const bool is_join = take_word(header) == "join";
    const std::string id = parse_id(take_word(header));
    // A tournament game is joined at login, in GGF if another client has left the account set to that.
    if (header.starts_with("(;")) return reload(id);
    const auto game = games_.find(id);
    if (!to_game_type(take_word(header)) || (!is_join && game == games_.end())) return;
    try {
        const GameReport news = parse_game_report(lines);
        if (!is_join) {
            game->second.follow(news, link_.now());
            reloads_ = 0;
        } else if (news.now.names.black == options_.login || news.now.names.white == options_.login) {
            lobby_->rejoin_match(match_of(id));
            games_.insert_or_assign(id, LiveGame(news, options_.login, link_.now()));
        }
    } catch (const Error&) {
        reload(id);
        throw;
    }
}

/// Asks for a new `join`.
void Client::reload(const std::string& game_id) {
    if (reloads_ >= most_reloads) return;
    ++reloads_;
    send(to_othello(fmt::format("moves {}", match_of(game_id))));
}

/// One game of a synchro match has ended: `ID ( NAME vs. NAME ) SCORE`, or words in place of the score.
void Client::end_game(std::string_view text) {
    const auto game = games_.find(std::string(take_word(text)));
    if (game == games_.end()) return;
    take_word(text);
    const std::string first(take_word(text));
    for (int skipped = 0; skipped < 3; ++skipped) take_word(text);
    save(game->second.record(first, to_modest_real(text)));
    games_.erase(game);
}

void Client::save(const Game& game) const {
    if (!game.plies().empty() || game.info.result) outputs_.save(game);
}

/// The password is hidden even here, in case a server should repeat it.
std::string Client::shown(std::string_view text) const {
    return printable(boost::replace_all_copy(std::string(text), options_.password, "(the password)"));
}

void Client::send(std::string_view line) {
    outputs_.log('<', shown(line));
    link_.send(fmt::format("{}\n", line));
}

}  // namespace outflank::ggs
