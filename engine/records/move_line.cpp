#include "engine/records/move_line.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <boost/container/small_vector.hpp>

#include "engine/base/text.hpp"
#include "engine/base/values.hpp"

namespace outflank {
namespace {

constexpr std::string_view punctuation = ",.:;/\\|()[]<>=*!\"'`_-+~&";
constexpr auto linking_words =
    std::to_array<std::string_view>({"and", "at", "move", "moves", "played", "plays", "then", "to"});

/// The length of the word at the front. Two-byte characters, such as accented and Cyrillic letters, are part
/// of it. Longer ones are not, because scripts such as Japanese put no space before a move.
std::size_t word_length(std::string_view text) {
    std::size_t length = 0;
    while (length < text.size()) {
        const bool takes_two = (text[length] & 0xe0) == 0xc0;
        if (!takes_two && !is_letter(text[length]) && !is_digit(text[length])) break;
        length += takes_two ? 2 : 1;
    }
    return std::min(length, text.size());
}

bool starts_with_square(std::string_view text) {
    return text.size() >= 2 && is_digit(text[1]) && to_move(text.substr(0, 2));
}

/// A square with a digit after it, as in the name `ming1014`, does not count.
std::size_t squares_in(std::string_view word) {
    std::size_t squares = 0;
    for (; !word.empty(); word.remove_prefix(1))
        squares += starts_with_square(word) && (word.size() == 2 || !is_digit(word[2])) ? 1U : 0U;
    return squares;
}

/// True if a word is short enough to be a damaged move or two. A name such as `Ox` does not count.
bool is_short(std::string_view word) {
    if (word.size() == 2 && word[0] > 'H' && word[0] <= 'Z' && word[1] >= 'a' && word[1] <= 'z') return false;
    return word.size() <= 2 || (word.size() == 3 && std::ranges::any_of(word, is_digit)) ||
           (word.size() == 4 && is_digit(word[1]) && starts_with_square(word.substr(2)));
}

std::optional<Colour> colour_of_initial(char initial) {
    if (initial == 'B' || initial == 'X') return Colour::black;
    return initial == 'W' || initial == 'O' ? std::optional(Colour::white) : std::nullopt;
}

class MoveScanner {
public:
    explicit MoveScanner(std::string_view text) : rest_(text) {}

    MoveLine scan() && {
        while (!rest_.empty()) {
            const std::size_t length = word_length(rest_);
            length > 0 ? read_word(take(length)) : read_sign();
        }
        if (state_ == State::before && !line_.prose.empty()) line_.short_before.clear();
        return std::move(line_);
    }

private:
    enum class State : std::uint8_t { before, in_run, after };

    std::string_view take(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    void read_sign() {
        const char sign = rest_.front();
        if (sign == ' ' || sign == '.') {  // The commonest signs need none of the tests below.
            touches_move_ = false;
            return rest_.remove_prefix(1);
        }
        const bool repeats = sign == '-' || sign == '?';
        const std::string_view signs = take(repeats ? rest_.find_first_not_of(sign) : 1);
        const bool is_annotation = touches_move_ && (sign == '?' || sign == '!') && word_length(rest_) == 0;
        touches_move_ = is_annotation;
        if (sign == '(' || sign == ')') is_in_brackets_ = sign == '(';
        if (signs == "--" && !rest_.starts_with('>')) {
            add_move(Move::pass);
        } else if (sign == '?' && !is_annotation) {
            add_short(signs);
        } else if (sign == ':') {
            follows_prose_ = false;
            colons_ = static_cast<std::ptrdiff_t>(line_.moves.size()) == colons_ ? colons_ + 1 : -1;
        } else if (!is_annotation && !is_space(sign) && punctuation.find(sign) == std::string_view::npos) {
            add_prose(signs);
        }
    }

    void read_word(std::string_view word) {
        touches_move_ = false;
        if (std::ranges::all_of(word, is_digit)) return add_number(word);
        if (read_moves(word) || read_initialled_moves(word) || read_label(word)) return;
        const std::size_t squares = squares_in(word);
        const bool is_transcript = squares >= 2 && 4 * squares >= word.size();
        const bool is_torn = word.size() <= 5 && starts_with_square(word) && squares > 0 && !follows_prose_;
        if (is_transcript || is_torn) return read_broken_moves(word, is_transcript);
        // Prose has words such as `v2`, so after prose only the columns up to `j` suggest a typo.
        const bool is_near_square = word.size() == 2 && is_letter(word[0]) && is_digit(word[1]) &&
                                    (!follows_prose_ || to_lower(word[0]) <= 'j');
        if (is_near_square) return add_typo(word);
        is_short(word) ? add_short(word) : add_prose(word);
    }

    /// Reads the moves at the front of a word up to its typo, so that the message can give the right number.
    void read_broken_moves(std::string_view word, bool is_transcript) {
        for (; word.size() > 2 && starts_with_square(word) && !is_digit(word[2]); word.remove_prefix(2))
            add_move(*to_move(word.substr(0, 2)));
        line_.squares += static_cast<int>(squares_in(word));
        add_typo(word);
        line_.has_pair = line_.has_pair || is_transcript;
    }

    /// Reads a word such as `Bf5` or `Xf5Od6`, in which every square has its side in front.
    bool read_initialled_moves(std::string_view word) {
        for (std::size_t at = 0; at < word.size(); at += 3) {
            if (!colour_of_initial(word[at]) || !starts_with_square(word.substr(at + 1))) return false;
        }
        for (std::size_t at = 0; at < word.size(); at += 3) {
            colour_ = colour_of_initial(word[at]);
            add_move(*to_move(word.substr(at + 1, 2)));
        }
        return true;
    }

    /// Reads a word that is nothing but moves. The number of the next may be joined to it, as in `d62.c3`.
    bool read_moves(std::string_view word) {
        boost::container::small_vector<Move, square_count> found;
        while (word.size() >= 2) {
            const std::size_t size =
                word.size() >= 4 && is_letter(word[1]) && to_move(word.substr(0, 4)) ? 4 : 2;
            const std::optional<Move> move = to_move(word.substr(0, size));
            if (!move) break;
            found.push_back(*move);
            word.remove_prefix(size);
        }
        // `pa` is a pass, but `papa` is a word.
        const bool is_papa = found.size() > 1 && std::ranges::count(found, Move::pass) == std::ssize(found);
        const bool ends_in_number = rest_.starts_with('.') && std::ranges::all_of(word, is_digit);
        if (found.empty() || is_papa || !(word.empty() || ends_in_number)) return false;
        for (const Move move : found) add_move(move);
        touches_move_ = true;
        return true;
    }

    bool read_label(std::string_view word) {
        // A lone `B` may be a damaged `B3`, so it is a label only with a colon, or in a line that has labels.
        const bool has_colon = rest_.starts_with(':');
        const bool may_be_initial =
            has_colon || rest_.starts_with('[') || is_labelled_ || (state_ == State::before && word != "b");
        std::optional<Colour> colour = word.size() > 1 || may_be_initial ? to_colour(word) : std::nullopt;
        if (!colour && word.size() == 1 && may_be_initial) colour = colour_of_initial(word[0]);
        // Players' names are labels too, if every move has one: `Ann: f5; Ben: d6`.
        const bool is_name = has_colon && state_ == State::in_run && std::ssize(line_.moves) == colons_;
        if (!colour && !is_name && std::ranges::find(linking_words, lower_case(word)) == linking_words.end())
            return false;
        if (state_ == State::before && !line_.short_before.empty())
            add_prose(std::string(line_.short_before));
        if (colour && line_.prose.empty()) colour_ = colour;
        follows_prose_ = false;
        return true;
    }

    void add_number(std::string_view digits) {
        if (state_ == State::before && digits.size() <= 2)
            line_.number = static_cast<int>(to_integer(digits).value_or(0));
        colour_.reset();
    }

    void add_move(Move move) {
        const std::optional<Colour> colour = std::exchange(colour_, std::nullopt);
        // Ignore a pass that stands in prose. Nothing is lost, because a forced pass may be left out.
        if (move == Move::pass && state_ != State::in_run && !line_.prose.empty()) return;
        if (move != Move::pass) {
            ++line_.squares;
            line_.has_pair = line_.has_pair || follows_square_;
            follows_square_ = true;
            // Moves in brackets among other moves are a variation, which must not be played.
            if (state_ == State::in_run && is_in_brackets_ && has_bare_move_) add_prose("(");
            has_bare_move_ = has_bare_move_ || !is_in_brackets_;
            if (state_ == State::after && line_.typo.empty()) line_.typo = interruption_;
            if (state_ == State::before) state_ = State::in_run;
        }
        follows_prose_ = false;
        if (state_ == State::after) return;
        if (line_.moves.empty()) {
            is_labelled_ = colour.has_value();
            line_.moves.reserve(square_count);
        }
        WrittenMove& written = line_.moves.emplace_back();
        written.move = move;
        if (is_labelled_) written.colour = colour;
    }

    void add_typo(std::string_view word) {
        line_.has_pair = line_.has_pair || follows_square_;
        follows_square_ = true;
        if (line_.typo.empty()) line_.typo = word;
        state_ = State::after;
    }

    void add_short(std::string_view word) {
        if (state_ == State::in_run) {
            line_.short_after = interruption_ = word;
            state_ = State::after;
        } else if (state_ == State::before && !follows_prose_ && !rest_.starts_with(':') &&
                   (line_.short_before.empty() || word.size() == 1 || std::ranges::any_of(word, is_digit))) {
            if (line_.short_before.empty()) line_.short_before = word;
        } else {
            add_prose(word);
        }
    }

    void add_prose(std::string_view word) {
        if (line_.prose.empty()) line_.prose = word;
        follows_prose_ = true;
        follows_square_ = false;
        colour_.reset();
        if (state_ == State::before) {
            line_.has_prose_before = true;
            line_.moves.clear();
            line_.short_before.clear();
            return;
        }
        if (state_ == State::in_run) interruption_ = word;
        // A short word that starts a phrase, as in "No Name", is prose unless it has a digit.
        if (std::ranges::none_of(line_.short_after, is_digit)) line_.short_after.clear();
        line_.has_prose_after = true;
        state_ = State::after;
    }

    std::string_view rest_;
    MoveLine line_;
    State state_ = State::before;
    std::string_view interruption_;  ///< The word that ended the run.
    std::optional<Colour> colour_;   ///< The colour that labels the next move.
    std::ptrdiff_t colons_ = 0;      ///< How many moves have had a colon in front, or -1 once one has not.
    bool is_labelled_ = false;
    bool is_in_brackets_ = false;
    bool has_bare_move_ = false;
    bool touches_move_ = false;
    bool follows_square_ = false;
    bool follows_prose_ = false;
};

}  // namespace

bool is_square_numbers(std::string_view line) {
    if (line.find_first_not_of("0123456789 \t,;[]()") != std::string_view::npos) return false;
    std::string text(line);
    std::ranges::replace_if(
        text, [](char c) { return !is_digit(c); }, ' ');
    std::vector<std::int64_t> numbers;
    for (std::string_view rest = trim(text); !rest.empty();)
        numbers.push_back(to_integer(take_word(rest)).value_or(INT64_MAX));
    // Rule out a drawn board's labels, which are in order, and a grid's row, which repeats 0. The highest
    // number in use is WTHOR's 88 for h8.
    if (numbers.size() < 4 || std::ranges::is_sorted(numbers)) return false;
    std::ranges::sort(numbers);
    return numbers.back() <= 88 && std::ranges::adjacent_find(numbers) == numbers.end();
}

MoveLine scan_moves(std::string_view text) {
    return MoveScanner(text).scan();
}

}  // namespace outflank
