#include "tools/cli/analysis_output.hpp"

#include "engine/platform/files.hpp"
#include "protocol/report/json.hpp"
#include "protocol/report/review_report.hpp"
#include "protocol/transport/console.hpp"
#include "tools/cli/input_output.hpp"
#include "tools/cli/repertoire_report.hpp"

namespace outflank::cli {

AnalysisOutput::AnalysisOutput(const CommandLine& line, const std::vector<std::filesystem::path>& inputs)
    : as_json_(line.has("json")),
      wants_only_summary_(line.has("summary")),
      svg_(line.text("svg")),
      is_quiet_(svg_ == "-") {
    check_output(svg_.value_or("-"), inputs);
    if (svg_ && !line.has("force")) check_holds_no_data(*svg_, {"<svg"});
    if (!line.has("out") && !line.has("to")) return;
    const std::string out = line.text("out").value_or("-");
    const GameFormat& format = output_format(line);
    if (format.name != "ggf" && format.name != "pgn" && format.extension != ".sgf")
        throw UsageError("the format '{}' has no room for values; use .ggf, .pgn or .sgf", format.name);
    if (svg_ && (out == *svg_ || real_path(out) == real_path(*svg_)))
        throw UsageError("--svg and --out name one file");
    check_output(out, inputs);
    games_.emplace(format, out, replace_of(line));
    is_quiet_ = is_quiet_ || out == "-";
}

void AnalysisOutput::add(const GameUnderReview& reviewed) {
    if (svg_) picture_.add(reviewed.game, reviewed.review);
    if (games_) games_->add(annotated(reviewed.game, reviewed.review));
    if (games_ && games_->replacement()) games_->replacement()->check_last();
    summary_.add(reviewed.number, reviewed.game, reviewed.review);
    for (const Colour colour : both_colours) {
        if (reviewed.is_summarised[colour]) summarised_names_.insert(player_name(reviewed.game, colour));
    }
    ++count_;
    if (is_quiet_) return;
    if (!wants_only_summary_) return print_review(reviewed);
    if (reviewed.repertoire != nullptr) print_repertoire_check(reviewed);
}

void AnalysisOutput::print_review(const GameUnderReview& reviewed) const {
    if (as_json_) {
        json::Value object = json::of(reviewed.number, reviewed.game, reviewed.review);
        if (reviewed.repertoire != nullptr)
            object["repertoire"] = repertoire_check_as_json(*reviewed.repertoire, reviewed.game);
        return print_line(json::dump(object));
    }
    if (count_ > 1) print_line("");
    print_line(review_as_text(reviewed.number, reviewed.game, reviewed.review));
    if (reviewed.repertoire != nullptr)
        print_line(repertoire_check_as_text(*reviewed.repertoire, reviewed.game));
}

void AnalysisOutput::print_repertoire_check(const GameUnderReview& reviewed) const {
    const Repertoire& lines = *reviewed.repertoire;
    print_line(as_json_ ? json::dump({{"game", reviewed.number},
                                      {"repertoire", repertoire_check_as_json(lines, reviewed.game)}})
                        : fmt::format("game {}: {}", reviewed.number,
                                      repertoire_check_as_text(lines, reviewed.game)));
}

void AnalysisOutput::finish() {
    if (count_ == 0) return;
    if (games_) games_->finish();
    if (svg_) save_output(*svg_, picture_.document());
    if (is_quiet_ || (!wants_only_summary_ && (as_json_ || count_ == 1))) return;
    if (!wants_only_summary_) print_line("");
    if (wants_only_summary_ && !as_json_) print_line("searched by " + summary_.players().front().searcher);
    for (const PlayerSummary& player : summary_.players()) {
        if (summarised_names_.contains(player.name))
            print_line(as_json_ ? summary_as_json(player) : summary_as_text(player));
    }
}

}  // namespace outflank::cli
