#include "engine/records/wthor.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include "engine/base/bytes.hpp"
#include "engine/base/error.hpp"
#include "engine/base/utf8.hpp"

namespace outflank {
namespace {

struct WthorHeader {
    std::array<std::uint8_t, 4> written;  ///< Century, year, month and day.
    std::uint32_t games = 0;
    std::uint16_t names = 0;
    std::uint16_t year = 0;
    std::uint8_t board_size = 0;
    std::uint8_t holds_puzzles = 0;
    std::uint8_t solved_empties = 0;
    std::uint8_t reserved = 0;
};

struct WthorRecord {
    std::uint16_t event;
    std::uint16_t black;
    std::uint16_t white;
    std::uint8_t black_discs;
    std::uint8_t perfect_discs;
    std::array<std::uint8_t, 60> moves;  ///< 10 times the row plus the column, both from 1.
};

static_assert(sizeof(WthorHeader) == 16 && sizeof(WthorRecord) == 68);

constexpr std::size_t player_width = 20;
constexpr std::size_t event_width = 26;

WthorHeader header_of_today() {
    using namespace std::chrono;
    const year_month_day today(floor<days>(system_clock::now()));
    const auto byte = [](auto value) { return static_cast<std::uint8_t>(value); };
    return {{byte(int{today.year()} / 100), byte(int{today.year()} % 100), byte(unsigned{today.month()}),
             byte(unsigned{today.day()})}};
}

template <class Plain>
std::string bytes_of(const Plain& value) {
    ByteWriter writer;
    writer.put(value);
    return writer.bytes();
}

/// The names are Latin-1. Any other character becomes a question mark.
std::string as_latin1(std::string_view name) {
    std::string stored = one_line(name);
    if (!is_ascii(stored)) stored = transcode(stored, "UTF-8", "ISO-8859-1");
    std::ranges::replace(stored, '\x1a', '?');
    return stored;
}

/// Finds the list of names beside a file of games: `STEM.JOU`, `WTHOR.JOU` or `WTH.JOU`, in either letter
/// case. It returns an empty path if there is none.
std::filesystem::path find_names(const std::filesystem::path& games, const std::string& extension) {
    if (games.empty()) return {};
    std::error_code unreachable;
    for (const std::string& stem :
         std::array<std::string, 5>{games.stem().string(), "WTHOR", "WTH", "wthor", "wth"}) {
        for (const std::string& ending : {extension, lower_case(extension)}) {
            auto path = games.parent_path() / (stem + ending);
            if (is_regular_file(path, unreachable)) return path;
        }
    }
    return {};
}

class WthorReader {
public:
    WthorReader(LineReader& reader, const std::filesystem::path& path)
        : reader_(reader),
          header_(ByteReader(reader.peek(sizeof(WthorHeader))).get<WthorHeader>()),
          players_(find_names(path, ".JOU"), player_width),
          events_(find_names(path, ".TRN"), event_width) {
        reader.skip(sizeof(WthorHeader));
        if (header_.games == 0 && header_.names > 0)
            throw Error("this is a WTHOR file of names, which holds no games");
        if (header_.holds_puzzles != 0)
            throw Error("this is a WTHOR file of puzzles, which is not supported");
        if (header_.board_size != 0 && header_.board_size != 8)
            throw Error("the board size is {}, and only 8 is supported", header_.board_size);
    }

    std::optional<Game> operator()() {
        const std::string_view bytes = reader_.peek(sizeof(WthorRecord)).substr(0, sizeof(WthorRecord));
        reader_.skip(bytes.size());
        if (bytes.empty() && read_ >= header_.games) return std::nullopt;
        if (bytes.size() < sizeof(WthorRecord)) {
            read_ = header_.games;
            throw Error("the file is cut short: its header promises {} games", header_.games);
        }
        ++read_;
        return game_of(ByteReader(bytes).get<WthorRecord>());
    }

private:
    [[nodiscard]] Game game_of(const WthorRecord& record) const {
        Game game;
        const auto last =
            std::find_if(record.moves.rbegin(), record.moves.rend(), [](int code) { return code != 0; });
        for (const int code : std::span(record.moves.begin(), last.base())) {
            const int row = code / 10 - 1;
            const int column = code % 10 - 1;
            if (row < 0 || row > 7 || column < 0 || column > 7)
                throw Error("move {}: {} is not a square", game.move_number(), code);
            game.play({.move = square_at(column, row)});
        }
        game.info.event = events_.name(record.event);
        game.info.names = {players_.name(record.black), players_.name(record.white)};
        if (header_.year != 0) game.info.date = std::to_string(header_.year);
        const std::uint16_t player = std::max(record.black, record.white);
        if (!players_.has(player))
            game.info.unread.push_back(
                {"a player's number, which no .JOU file beside the games names,", std::to_string(player)});
        if (!events_.has(record.event))
            game.info.unread.push_back({"an event's number, which no .TRN file beside the games names,",
                                        std::to_string(record.event)});
        // WTHOR cannot say that a game has no result. For such a game we write the number of Black's discs on
        // the board.
        const bool is_open = !game.position().board.is_over() &&
                             record.black_discs == count(game.position().discs(Colour::black));
        if (!is_open && record.black_discs <= square_count)
            game.info.result = 2 * record.black_discs - square_count;
        game.info.perfect_result = {record.perfect_discs, header_.solved_empties};
        return game;
    }

    LineReader& reader_;
    WthorHeader header_;
    WthorNames players_;
    WthorNames events_;
    std::uint64_t read_ = 0;
};

}  // namespace

bool looks_like_wthor(std::string_view bytes) {
    return bytes.size() >= sizeof(WthorHeader) && (bytes[0] == 19 || bytes[0] == 20) && bytes[15] == 0;
}

GameSource open_wthor(LineReader& reader, const std::filesystem::path& path) {
    return WthorReader(reader, path);
}

WthorNames::WthorNames(std::filesystem::path file, std::size_t width)
    : file_(std::move(file)), width_(width) {
    std::error_code unreachable;
    const std::string bytes = exists(file_, unreachable) ? read_file(file_) : "";
    for (std::size_t at = sizeof(WthorHeader); at + width <= bytes.size() && names_.size() < UINT16_MAX;
         at += width) {
        const std::string_view field = std::string_view(bytes).substr(at, width);
        numbers_.emplace(field.substr(0, field.find('\0')), names_.size());
        names_.emplace_back(field.substr(0, field.find('\0')));
    }
    if (names_.empty()) names_.emplace_back("???");
}

std::string WthorNames::name(std::size_t number) const {
    return number < names_.size() && names_[number] != "???" ? one_line(names_[number]) : "";
}

std::uint16_t WthorNames::number_of(const std::string& name) {
    const std::string stored = as_latin1(name).substr(0, width_ - 1);
    if (const auto known = numbers_.find(stored); known != numbers_.end()) return known->second;
    if (stored.empty() || names_.size() == UINT16_MAX) return 0;
    is_modified_ = true;
    names_.push_back(stored);
    return numbers_[stored] = static_cast<std::uint16_t>(names_.size() - 1);
}

void WthorNames::save() const {
    std::error_code unreachable;
    // Without a list of its own, a file would be read with the names of any other that lies beside it.
    if (!is_modified_ &&
        (exists(file_, unreachable) || find_names(file_, file_.extension().string()).empty()))
        return;
    WthorHeader header = header_of_today();
    header.names = static_cast<std::uint16_t>(names_.size());
    std::string bytes = bytes_of(header);
    for (const std::string& name : names_) bytes += name + std::string(width_ - name.size(), '\0');
    save_file(file_, bytes);
}

WthorWriter::WthorWriter(const std::optional<std::filesystem::path>& path) {
    if (!path) return;
    players_.emplace(std::filesystem::path(*path).replace_extension(".JOU"), player_width);
    events_.emplace(std::filesystem::path(*path).replace_extension(".TRN"), event_width);
}

std::string WthorWriter::record(const Game& game) {
    if (game.start() != Position{})
        throw Error("wthor cannot hold a game with its own start; use ggf, pgn, sgf or moves");
    const GameInfo& info = game.info;
    const auto number = [](std::optional<WthorNames>& names, const std::string& name) -> std::uint16_t {
        return names ? names->number_of(name) : 0;
    };
    const std::optional<double> result = game.result();
    const auto discs = static_cast<std::uint8_t>(result ? black_discs_for(*result)
                                                        : count(game.last_position().discs(Colour::black)));
    // With no empty squares, the theoretical score is the real one.
    const PerfectResult perfect = info.perfect_result.value_or(PerfectResult{discs, 0});
    WthorRecord record{number(events_, info.event.empty() ? info.place : info.event),
                       number(players_, info.names.black),
                       number(players_, info.names.white),
                       discs,
                       static_cast<std::uint8_t>(perfect.black_discs),
                       {}};
    std::size_t size = 0;
    for (const Ply& ply : game.plies()) {
        if (ply.move != Move::pass)
            record.moves[size++] =
                static_cast<std::uint8_t>(10 * row_of(ply.move) + column_of(ply.move) + 11);
    }
    // The whole file has one year, and one depth for its theoretical scores.
    solved_empties_ = games_ == 0 || perfect.empties == solved_empties_ ? perfect.empties : 0;
    if (games_++ == 0) {
        first_date_ = info.date;
        year_ = static_cast<std::uint16_t>(Date(info.date).year());
    } else if (year_ != 0 && info.date != first_date_ && Date(info.date).year() != year_) {
        year_ = 0;
    }
    return bytes_of(record);
}

std::string WthorWriter::header() const {
    WthorHeader header = header_of_today();
    header.games = games_;
    header.year = year_;
    header.board_size = 8;
    header.solved_empties = static_cast<std::uint8_t>(solved_empties_);
    return bytes_of(header);
}

void WthorWriter::save_names() const {
    if (players_) players_->save();
    if (events_) events_->save();
}

}  // namespace outflank
