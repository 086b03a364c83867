#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <boost/program_options/variables_map.hpp>

#include "engine/base/error.hpp"
#include "engine/base/shard.hpp"
#include "engine/storage/replacement.hpp"

namespace outflank {

using Arguments = std::vector<std::string>;

/// A mistake in the command line. The exit status is 2.
class UsageError : public Error {
public:
    using Error::Error;
};

struct Option {
    std::string name;
    std::string value;  ///< The name of its value in the help, such as `FILE`. A switch has none.
    std::string help;   ///< If this is empty, the help does not list the option.
    bool repeats = false;
    std::string when_bare{};  ///< The value if the option is given without one. If empty, one is required.
    char letter = 0;          ///< Its short form, if it has one.
    bool is_unused = false;   ///< True for a setting that only other commands use. Giving it is an error.
    /// The words that the shell completes, besides those in `value`.
    std::vector<std::string> (*choices)() = nullptr;
};

struct Syntax {
    std::string usage;
    std::string description;
    std::string example;
    std::vector<Option> options;
    int most_operands = 0;  ///< -1 allows any number.
};

/// Thrown for `--help`, before a subcommand has done anything. The manual page and the shell's completion are
/// generated from the same data, so they stay up to date.
struct HelpRequest {
    Syntax syntax;
    std::vector<std::string> steps{};
};

/// The usage, the description, the options in columns, and the example.
[[nodiscard]] std::string format_help(const Syntax& syntax);

/// A parsed command line.
class CommandLine {
public:
    CommandLine(const Syntax& syntax, const Arguments& arguments);

    [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
    [[nodiscard]] std::vector<std::string> all(const std::string& name) const;
    [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
    [[nodiscard]] std::string required(const std::string& name) const;
    [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }

    /// The option's value as `parse` reads it. An Error from that becomes a UsageError that names the option.
    template <class Parse>
    [[nodiscard]] auto parsed(const std::string& name, Parse parse) const
        -> std::optional<decltype(parse(name))> {
        const std::optional<std::string> value = text(name);
        if (!value) return std::nullopt;
        try {
            return parse(*value);
        } catch (const Error& error) {
            throw UsageError("--{}: {}", name, error.what());
        }
    }

    [[nodiscard]] std::optional<int> integer(const std::string& name, int low, int high) const;
    [[nodiscard]] std::optional<double> real(const std::string& name, double low, double high) const;

private:
    boost::program_options::variables_map values_;
    std::vector<std::string> operands_;
};

/// A subcommand, such as `db`, or a step of one, such as `import` in `db import`.
struct Step {
    std::string_view name;
    int (*run)(const Arguments& arguments);
    std::string_view summary{};
};

/// Runs the step that the first argument names, and returns the exit status. `help STEP` means `STEP --help`.
/// `otherwise` runs if there is no argument, or if the first is an option.
int run_step(std::span<const Step> steps, const Arguments& arguments, int (*otherwise)(const Arguments&));

// Several subcommands share these options.
[[nodiscard]] Option threads_option();
[[nodiscard]] Option seed_option();
[[nodiscard]] Option force_option();
[[nodiscard]] Replace replace_of(const CommandLine& line);
[[nodiscard]] int threads_of(const CommandLine& line);
[[nodiscard]] std::uint64_t seed_of(const CommandLine& line);
[[nodiscard]] Shard shard_of(const CommandLine& line);

/// `--merge` only reports on files, so any flag but those in `allowed` is a UsageError.
void check_merge_flags(const CommandLine& line, const Syntax& syntax,
                       std::initializer_list<std::string_view> allowed);

}  // namespace outflank
