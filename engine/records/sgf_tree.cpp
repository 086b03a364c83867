#include "engine/records/sgf_tree.hpp"

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/records/comment.hpp"

namespace outflank {
namespace {

/// The place of the `]` that closes the value which opens at `open`.
std::size_t end_of_value(std::string_view text, std::size_t open) {
    std::size_t i = open + 1;
    while (i < text.size() && text[i] != ']') i += text[i] == '\\' ? 2U : 1U;
    return i;
}

void unescape_sgf(std::string_view value, std::string& text) {
    for (std::size_t i = 0; i < value.size(); ++i) {
        const bool is_escape = value[i] == '\\' && i + 1 < value.size();
        if (is_escape) ++i;
        if (value[i] == '\r' && value.substr(i + 1).starts_with('\n')) ++i;
        const char c = value[i] == '\r' ? '\n' : value[i];
        if (!is_escape || c != '\n') text += c;
    }
}

[[noreturn]] void refuse_unclosed_tree() {
    throw Error("the game is cut short: it has no closing ')'");
}

/// Removes a property, with all its values, from the front of `text`.
void take_sgf_property(std::string_view& text, std::vector<SgfProperty>& properties) {
    std::string& name = properties.emplace_back().name;
    for (; !text.empty() && (is_letter(text.front()) || is_space(text.front())); text.remove_prefix(1)) {
        if (is_letter(text.front())) name += to_upper(text.front());
    }
    if (!text.starts_with('[')) {
        if (name.empty()) throw Error("{} is not SGF", excerpt(text));
        return properties.pop_back();
    }
    for (;;) {
        SgfProperty& property = properties.back();
        const std::size_t end = end_of_value(text, 0);
        if (end >= text.size()) refuse_unclosed_tree();
        if (property.name.empty()) throw Error("{} has no property name", excerpt(text.substr(0, end + 1)));
        unescape_sgf(text.substr(1, end - 1), property.value);
        text = trim(text.substr(end + 1));
        if (!text.starts_with('[')) return;
        properties.push_back({property.name, ""});
    }
}

/// Removes a tree, whose `(` has been taken, from the front of `text`.
SgfLine take_sgf_line(std::string_view& text, int depth) {
    if (depth > deepest_variation) throw Error("variations are nested more than {} deep", deepest_variation);
    SgfLine line;
    if (depth == 0) {
        constexpr std::size_t usual_size = 96;
        line.properties.reserve(usual_size);
        line.node_starts.reserve(usual_size);
    }
    std::vector<std::size_t> forks;
    bool has_ended = false;  // The line has ended, and only the other branches of its forks are left.
    for (text = trim(text); !text.empty(); text = trim(text)) {
        const char c = text.front();
        if (c != '(' && c != ')' && (has_ended || (c != ';' && line.node_starts.empty())))
            throw Error("{} is not SGF", excerpt(text));
        if (c != '(' && c != ')' && c != ';') {
            take_sgf_property(text, line.properties);
            continue;
        }
        text.remove_prefix(1);
        if (c == ';') {
            line.node_starts.push_back(line.properties.size());
        } else if (c == ')') {
            if (std::exchange(has_ended, true)) forks.pop_back();
            if (forks.empty()) return line;
        } else if (has_ended) {
            line.branches.push_back(take_sgf_line(text, depth + 1));
            line.branches.back().fork = forks.back();
        } else {
            forks.push_back(line.node_starts.size());
        }
    }
    refuse_unclosed_tree();
}

}  // namespace

std::optional<std::size_t> measure_sgf(std::string_view text) {
    int depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        // Only a root node has these properties, so a new game starts here and the previous one was cut
        // short.
        if (i > 0 && text[i] == '(' &&
            (text.substr(i).starts_with("(;FF[") || text.substr(i).starts_with("(;GM[")))
            return i;
        if (text[i] == '[') {
            i = end_of_value(text, i);
        } else if (text[i] == '(') {
            ++depth;
        } else if (text[i] == ')' && --depth == 0) {
            return i + 1;
        }
    }
    return std::nullopt;
}

SgfLine parse_sgf_tree(std::string_view text) {
    text.remove_prefix(1);
    return take_sgf_line(text, 0);
}

}  // namespace outflank
