#include "engine/records/details.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "engine/base/utf8.hpp"
#include "engine/base/values.hpp"
#include "engine/records/folding.hpp"
#include "engine/records/format.hpp"
#include "engine/records/result.hpp"

namespace outflank {
namespace {

struct DetailNames {
    DetailKind kind;
    std::string_view names;  ///< Each has a space on either side.
};

constexpr auto detail_names = std::to_array<DetailNames>({
    {DetailKind::black,
     " black blackname blackplayer blackplayername playerblack pb noir schwarz \u9ed2 \u9ed2\u756a "},
    {DetailKind::white,
     " white whitename whiteplayer whiteplayername playerwhite pw blanc weiss wei\u00df \u767d "
     "\u767d\u756a "},
    {DetailKind::event,
     " event eventname tournament tournamentname competition tournoi turnier \u5927\u4f1a "
     "\u5927\u4f1a\u540d "},
    {DetailKind::place, " place site location venue "},
    {DetailKind::date,
     " date dateplayed datetime gamedate played playedat playedon created createdat timestamp datum "
     "\u65e5\u4ed8 "},
    {DetailKind::year, " year "},
    {DetailKind::round, " round "},
    {DetailKind::black_rating, " blackelo blackrating "},
    {DetailKind::white_rating, " whiteelo whiterating "},
    {DetailKind::komi, " komi "},
    {DetailKind::result, " result outcome winner \u7d50\u679c "},
    {DetailKind::black_discs, " blackdiscs blackdisks blackscore blackcount "},
    {DetailKind::white_discs, " whitediscs whitedisks whitescore whitecount "},
    {DetailKind::comment, " comment comments note notes memo remark remarks "},
});

using TextsByKind = std::map<DetailKind, std::string>;

bool is_numeric(DetailKind kind) {
    return kind >= DetailKind::black_rating && kind != DetailKind::result && kind != DetailKind::comment;
}

/// A spreadsheet may show the rating 1850 as `1,850`, `1.850` or `1 850`. Nobody is rated 1.85.
std::string without_thousands_mark(std::string rating) {
    constexpr std::string_view digits = "0123456789";
    constexpr std::string_view marks = ",. '";
    const bool is_grouped = rating.find_first_not_of(digits) == 1 && rating[0] != '0' &&
                            marks.find(rating[1]) != std::string_view::npos &&
                            std::min(rating.find_first_not_of(digits, 2), rating.size()) == 5;
    if (is_grouped) rating.erase(1, 1);
    return rating;
}

/// Returns a result such as `36-28`. If the counts are just the discs on the board, it returns nothing,
/// because the game may still be going on.
std::string result_from_discs(const Game& game, const std::string& black, const std::string& white) {
    if (black.empty() && white.empty()) return "";
    const auto rest = [](const std::string& discs) {
        return std::to_string(square_count -
                              std::clamp<std::int64_t>(to_integer(discs).value_or(0), 0, square_count));
    };
    const Position& last = game.last_position();
    const auto is_on_board = [&](const std::string& discs, Colour colour) {
        return discs.empty() || to_integer(discs) == count(last.discs(colour));
    };
    if (is_on_board(black, Colour::black) && is_on_board(white, Colour::white)) return "";
    return (black.empty() ? rest(white) : black) + '-' + (white.empty() ? rest(black) : white);
}

void add_result(Game& game, TextsByKind& texts) {
    std::string result = texts[DetailKind::result];
    for (const Colour colour : both_colours) {
        if (!result.empty() && result == game.info.names[colour]) result = to_string(colour);
    }
    read_result(game, result);
    // The counts of discs take precedence over the name of the winner.
    const std::string discs =
        result_from_discs(game, texts[DetailKind::black_discs], texts[DetailKind::white_discs]);
    read_result(game, discs);
}

}  // namespace

std::optional<DetailKind> kind_of_detail(std::string_view name) {
    std::string key = " ";
    for (const char c : name) {
        if (is_letter(c) || is_digit(c) || !is_ascii({&c, 1})) key += to_lower(c);
    }
    key += ' ';
    for (const auto& [kind, names] : detail_names) {
        if (names.find(key) != std::string_view::npos) return kind;
    }
    return std::nullopt;
}

void add_details(Game& game, std::span<const Detail> details, std::string_view noun) {
    if (details.empty()) return;
    GameInfo& info = game.info;
    TextsByKind texts;
    for (const auto& [name, text] : details) {
        if (text.empty()) continue;
        const std::optional<DetailKind> kind = kind_of_detail(name);
        std::string value = kind && is_numeric(*kind) ? fold_symbols(text) : std::string(trim(text));
        if (kind == DetailKind::black_rating || kind == DetailKind::white_rating)
            value = without_thousands_mark(std::string(trim(value)));
        if (kind == DetailKind::comment) {
            for (const std::string_view line : split(text, '\n'))
                info.comment += (info.comment.empty() ? "" : "\n") + std::string(trim(one_line(line)));
        } else if (!kind || (is_numeric(*kind) && !to_modest_real(value)) ||
                   !texts.emplace(*kind, value).second) {
            info.unread.push_back({fmt::format("the {} {}", noun, excerpt(name)), text});
        }
    }
    info.names = {texts[DetailKind::black], texts[DetailKind::white]};
    info.event = texts[DetailKind::event];
    info.place = texts[DetailKind::place];
    const std::string& date = texts[DetailKind::date];
    info.date = Date(date).year() != 0 ? date : trim(texts[DetailKind::year] + ' ' + date);
    info.ratings = {to_modest_real(texts[DetailKind::black_rating]),
                    to_modest_real(texts[DetailKind::white_rating])};
    info.komi = to_modest_real(texts[DetailKind::komi]).value_or(0);
    if (const std::string& round = texts[DetailKind::round]; !round.empty())
        info.tags.push_back({"Round", one_line(round)});
    add_result(game, texts);
}

}  // namespace outflank
