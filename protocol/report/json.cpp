#include "protocol/report/json.hpp"

#include <cmath>

#include <boost/json/serialize.hpp>
#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "engine/base/utf8.hpp"

namespace outflank::json {

std::string string(std::string_view text) {
    const std::string sound = as_utf8(text);
    return boost::json::serialize(boost::json::string_view(sound.data(), sound.size()));
}

std::string array(const std::vector<std::string>& items) {
    return '[' + join(items, ",") + ']';
}

std::string array_of_strings(const std::vector<std::string>& texts) {
    std::vector<std::string> items;
    items.reserve(texts.size());
    for (const std::string& text : texts) items.push_back(string(text));
    return array(items);
}

std::string number(double value, int places) {
    return std::isfinite(value) ? fmt::format("{:.{}f}", value + 0.0, places) : "null";
}

}  // namespace outflank::json
