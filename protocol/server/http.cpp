#include "protocol/server/http.hpp"

#include <boost/url/url.hpp>

#include "engine/base/text.hpp"

namespace outflank {
namespace {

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
    const std::string query = target.substr(path().size() + 1);
    if (!boost::urls::make_pct_string_view(query))
        throw Error("the URL's query {} has a % that is not an escape", excerpt(query));
    // Unlike a parser, this setter accepts characters that clients often leave unescaped, such as `[`.
    boost::urls::url url;
    url.set_encoded_query(query);
    boost::urls::encoding_opts as_form;
    as_form.space_as_plus = true;
    for (const auto& parameter : url.params(as_form)) {
        if (!parameter.key.empty() || parameter.has_value) found.emplace_back(parameter.key, parameter.value);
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
