#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace outflank {

/// Everything that decides the results of a long job, as named fields. A file counts by a hash of its
/// contents, never by its path. A job stores its fingerprint with its output, and two runs may be resumed
/// from or merged with each other only if their fingerprints have no differences.
class Fingerprint {
public:
    struct Field {
        std::string name;
        std::string value;
    };

    Fingerprint() = default;
    Fingerprint(std::initializer_list<Field> fields) : fields_(fields) {}

    void add(std::string name, std::string value) { fields_.push_back({std::move(name), std::move(value)}); }

    /// Adds the fields of a part of the job, such as a player, with `prefix` before each name.
    void include(const Fingerprint& part, std::string_view prefix = "");

    [[nodiscard]] const std::vector<Field>& fields() const { return fields_; }

    /// Lists the fields that differ in `other`, as in `depth is 2, not 3; noise is unset, not 1`. The text is
    /// empty if this is the same job.
    [[nodiscard]] std::string differences_from(const Fingerprint& other) const;

    /// Writes the fields on one line, as in `games 20, depth 4, uneven`.
    [[nodiscard]] std::string text() const;
    [[nodiscard]] static Fingerprint from_text(std::string_view text);

    /// Adds a string member for each field, with `prefix` before its name. A value that is long, or has
    /// brackets or control characters, is stored as its hash.
    void write_json(nlohmann::ordered_json& object, std::string_view prefix) const;

    /// Reads the members whose names start with `prefix`. One that is not a string is an Error.
    [[nodiscard]] static Fingerprint from_json(const nlohmann::ordered_json& object, std::string_view prefix);

private:
    std::vector<Field> fields_;
};

}  // namespace outflank
