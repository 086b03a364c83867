#include "engine/formula/formula_text.hpp"

#include <algorithm>
#include <charconv>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "engine/records/line_reader.hpp"

namespace outflank {
namespace {

int precedence(Gene gene) {
    if (!gene.is_operation()) return 3;
    return gene.symbol == Symbol::plus || gene.symbol == Symbol::minus ? 1 : 2;
}

class FormulaParser {
public:
    explicit FormulaParser(std::string_view text) : text_(text) {}

    Formula whole() {
        Formula formula = chain(1, 0);
        if (peek() != '\0' || place_ < text_.size()) fail("+, -, * or /");
        return formula;
    }

private:
    /// Operands with operations of one precedence between them, joined from the left.
    Formula chain(int level, int nesting) {
        const auto operand = [&] { return level == 1 ? chain(2, nesting) : factor(nesting); };
        Formula formula = operand();
        for (;;) {
            const auto* const operation =
                std::ranges::find(operations, peek(), [](Symbol each) { return to_string({each}).front(); });
            if (operation == operations.end() || precedence({*operation}) != level) return formula;
            ++place_;
            formula = checked(joined({*operation}, formula, operand()));
        }
    }

    Formula factor(int nesting) {
        if (nesting > most_formula_depth)
            refuse(fmt::format("the formula is nested more than {} deep", most_formula_depth));
        const char first = peek();
        if (first != '(' && first != '-') return {terminal()};
        ++place_;
        if (first == '-') {
            const Formula operand = factor(nesting + 1);
            if (operand.front().symbol == Symbol::constant)
                return {{Symbol::constant, -operand.front().value}};
            return checked(joined({Symbol::minus}, Formula{{Symbol::constant, 0}}, operand));
        }
        Formula inner = chain(1, nesting + 1);
        if (peek() != ')') fail("')'");
        ++place_;
        return inner;
    }

    Gene terminal() {
        const std::string_view rest = text_.substr(place_);
        if (is_digit(peek()) || peek() == '.') {
            double value = 0;
            const auto [end, problem] = std::from_chars(rest.data(), rest.data() + rest.size(), value);
            if (problem != std::errc()) fail("a number of a usual size");
            place_ += static_cast<std::size_t>(end - rest.data());
            return {Symbol::constant, value};
        }
        const std::string word = lower_case(
            {rest.begin(), std::ranges::find_if(rest, [](char c) { return !is_letter(c) && c != '_'; })});
        for (std::size_t i = 0; i < variable_count; ++i) {
            if (word != to_string({static_cast<Symbol>(i)})) continue;
            place_ += word.size();
            return {static_cast<Symbol>(i)};
        }
        fail("a terminal such as black, white, x or y, a number or '('");
    }

    [[nodiscard]] Formula checked(Formula formula) const {
        if (formula.size() > most_formula_nodes)
            refuse(fmt::format("the formula has more than {} nodes", most_formula_nodes));
        if (depth_of(formula) > most_formula_depth)
            refuse(fmt::format("the formula is nested more than {} deep", most_formula_depth));
        return formula;
    }

    char peek() {
        while (place_ < text_.size() && is_space(text_[place_])) ++place_;
        return place_ < text_.size() ? text_[place_] : '\0';
    }

    [[noreturn]] void fail(std::string_view wanted) const {
        refuse(fmt::format("expected {}, not {}", wanted,
                           place_ < text_.size() ? excerpt(text_.substr(place_, 20)) : "the end"));
    }

    [[noreturn]] void refuse(std::string_view reason) const {
        throw Error("position {}: {}", place_ + 1, reason);
    }

    std::string_view text_;
    std::size_t place_ = 0;
};

}  // namespace

Formula parse_formula(std::string_view text) {
    return FormulaParser(text).whole();
}

std::string format_formula(Subtree tree) {
    const Gene root = tree.front();
    if (!root.is_operation()) return to_string(root);
    // Rounding makes a+(b+c) differ from a+b+c, so the right operand keeps its brackets.
    const auto operand = [](Subtree part, int least) {
        const bool is_bare = precedence(part.front()) >= least && part.front().value >= 0;
        return is_bare ? format_formula(part) : '(' + format_formula(part) + ')';
    };
    return operand(left_of(tree), precedence(root)) + to_string(root) +
           operand(right_of(tree), precedence(root) + 1);
}

Formula load_formula(const std::filesystem::path& path) {
    const std::string contents = read_text(path);
    std::string text;
    for (const std::string_view line : split(contents, '\n')) {
        if (!trim(line).starts_with('%')) text += std::string(line) + '\n';
    }
    return at_place(path.string(), [&] { return parse_formula(text); });
}

std::vector<Gene> parse_terminals(std::string_view text) {
    if (text == "general") return parse_terminals("black,white,x,y,10");
    if (text == "lookahead") return parse_terminals("black,white,x,y,10,next_board_value");
    if (text == "domain") {
        return parse_terminals(
            "black,white,10,black_corners,white_corners,black_near_corners,white_near_corners,black_edges,"
            "white_edges");
    }
    std::vector<Gene> terminals;
    for (const std::string_view name : split(text, ',')) {
        const Formula formula = at_place(excerpt(name), [&] { return parse_formula(name); });
        if (formula.size() > 1) throw Error("{} is not a terminal", excerpt(name));
        if (std::ranges::count(terminals, formula.front()) == 0) terminals.push_back(formula.front());
    }
    return terminals;
}

}  // namespace outflank
