#include "engine/records/live_pipe.hpp"

#include <algorithm>
#include <utility>

namespace outflank {

std::string_view first_arrival(LineReader& lines) {
    std::string_view text = lines.peek();
    for (std::size_t size = 0; text.size() > size && text.size() < sample_size &&
                               text.find_first_of("\r\n") == std::string_view::npos;) {
        size = text.size();
        text = lines.peek(size + 1);
    }
    return text.substr(0, sample_size);
}

PastedReader follow_pipe(LineReader& lines, Notes& notes, const std::filesystem::path& path,
                         const ReadOptions& options) {
    PassageReader passages(lines, notes, /*takes_names=*/true);
    passages.set_lookahead(Lookahead::if_buffered);
    // A line that has begun to arrive is waited for, since its sender cannot be expecting an answer yet.
    while (passages.read_ahead() && !passages.has_full_sample() &&
           (passages.has_buffered_passage() || passages.has_buffered_text())) {
    }
    Layout layout = judge_layout(passages, /*is_whole_file=*/false, path, options);
    if (!layout.is_list) {
        passages.set_lookahead(Lookahead::always);
        layout = sample_layout(passages, path, options);
    } else if (!passages.queue().empty()) {
        layout.has_details = false;  // Looking for details after a position would hold up its answer.
        // The sender of each later line is waiting for an answer, even if the line is prose.
        if (!layout.has_title)
            layout.first_strict_line =
                std::min(layout.first_strict_line, passages.queue().back().line.number + 1);
    }
    return {std::move(passages), std::move(layout), notes};
}

bool has_position_arrived(PastedReader& reader) {
    PassageReader& passages = reader.passages();
    const auto is_record = [&](const Passage& passage) { return reader.is_record(passage); };
    if (std::ranges::any_of(passages.queue(), is_record)) return true;
    while (passages.has_buffered_passage() && passages.read_ahead()) {
        if (is_record(passages.queue().back())) return true;
    }
    return false;
}

}  // namespace outflank
