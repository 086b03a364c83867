#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace outflank {

/// A date as records, spreadsheets and people write it: `2023-05-04`, `20230504`, `4 May 2023`, `5/4/23`, or
/// Unix time. A date that cannot be read has no parts.
struct Date {
    std::vector<std::string> parts;  ///< Year, month and day as ISO digits, as far as they are known.
    std::string time;                ///< The time of day is empty if it is not known.

    /// True if the text says more than `parts`. `04/05/2023` may be in April or May, so it gives only the
    /// year.
    bool is_partly_read = false;

    explicit Date(std::string_view text);

    /// Returns 0 if the year is not known.
    [[nodiscard]] int year() const;
};

}  // namespace outflank
