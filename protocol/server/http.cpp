#include "protocol/server/http.hpp"

#include <boost/algorithm/hex.hpp>

#include "engine/base/text.hpp"

namespace outflank {
namespace {

/// Boost.URL would do this, but is linked in one way in Boost 1.81 and in another ever since.
std::string percent_decoded(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '%') {
            plain += text[at] == '+' ? ' ' : text[at];
            continue;
        }
        try {
            if (at + 2 >= text.size()) throw boost::algorithm::not_enough_input();
            plain += boost::algorithm::unhex(std::string(text.substr(at + 1, 2)));
        } catch (const boost::algorithm::hex_decode_error&) {
            throw Error("{} in the URL is not an escape", excerpt(text.substr(at, 3)));
        }
        at += 2;
    }
    return plain;
}

HttpStatus status_for(ReplyStatus status) {
    switch (status) {
        case ReplyStatus::refused: return HttpStatus::bad_request;
        case ReplyStatus::too_large: return HttpStatus::too_large;
        case ReplyStatus::busy: return HttpStatus::unavailable;
        case ReplyStatus::failed: return HttpStatus::internal_error;
        default: return HttpStatus::ok;
    }
}

}  // namespace

NamedValues HttpHead::parameters() const {
    NamedValues found;
    if (path().size() == target.size()) return found;
    for (const std::string_view pair : split(std::string_view(target).substr(path().size() + 1), '&')) {
        if (pair.empty()) continue;
        const std::string_view name = pair.substr(0, pair.find('='));
        found.emplace_back(percent_decoded(name),
                           percent_decoded(pair.substr(std::min(pair.size(), name.size() + 1))));
    }
    return found;
}

HttpHead in_origin_form(HttpHead head) {
    const std::string scheme = lower_case(std::string_view(head.target).substr(0, head.target.find("://")));
    if ((scheme != "http" && scheme != "https") || scheme.size() == head.target.size()) return head;
    const std::string rest = head.target.substr(scheme.size() + 3);
    const std::string host = rest.substr(0, rest.find_first_of("/?"));
    const std::string path = rest.substr(host.size());
    if (head.hosts.size() == 1) head.hosts.front() = host;
    head.target = path.starts_with('/') ? path : '/' + path;
    return head;
}

HttpResponse http_response(const JsonReply& reply) {
    return {.status = status_for(reply.status), .body = reply.text + '\n'};
}

HttpResponse http_refusal(HttpStatus status, std::string_view message, NamedValues headers) {
    return {.status = status, .body = error_reply("", message).text + '\n', .headers = std::move(headers)};
}

}  // namespace outflank
