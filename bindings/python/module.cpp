// outflank._core, and the part of it that outflank/engine.py wraps.
#include "bindings/python/module.hpp"

#include <algorithm>
#include <exception>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "bindings/python/job.hpp"
#include "engine/base/utf8.hpp"
#include "engine/search/kernel_set.hpp"
#include "protocol/report/report.hpp"

namespace outflank {
namespace {

/// `hint` is the dataclass `Hint` of outflank/results.py.
py::list hint_list(const SearchResult& result, const py::object& hint) {
    py::list list;
    for (const RatedMove& rated : result.moves) {
        list.append(hint(to_string(rated.move), shown_score(rated.score), to_string(rated.kind), rated.depth,
                         py::tuple(py::cast(variation_of(rated)))));
    }
    return list;
}

py::object hint_class() {
    return py::module_::import("outflank.results").attr("Hint");
}

py::tuple listener_arguments(const Job::Progress& progress) {
    if (const auto* result = std::get_if<SearchResult>(&progress))
        return py::make_tuple(hint_list(*result, hint_class()));
    const auto [plies, for_black] = std::get<1>(progress);
    return py::make_tuple(plies, shown_score(for_black));
}

void translate_error(std::exception_ptr failure) {
    try {
        std::rethrow_exception(std::move(failure));
    } catch (const DatabaseLocked& error) {
        PyErr_SetString(PyExc_TimeoutError, as_utf8(error.what()).c_str());
    } catch (const Error& error) {
        PyErr_SetString(PyExc_ValueError, as_utf8(error.what()).c_str());
    }
}

/// `fields` is a JSON request. The position and the settings come apart, because they may not be UTF-8.
JsonRequest make_request(std::string_view fields, std::string position, SettingChanges settings) {
    JsonRequest request = parse_request(fields);
    if (request.refusal) {
        const py::object reply = py::module_::import("json").attr("loads")(request.refusal->text);
        throw py::value_error(reply["error"].cast<std::string>());
    }
    request.query.position = std::move(position);
    request.query.settings = std::move(settings);
    return request;
}

std::vector<Position> positions_in(py::handle bitboards, py::handle turns) {
    const Rows<const Board> board_rows(bitboards);
    const Rows<const Colour> mover_rows(turns);
    std::vector<Position> positions(board_rows.size());
    std::ranges::transform(board_rows.span(), mover_rows.span(positions.size()), positions.begin(),
                           [](Board board, Colour mover) {
                               return Position{board, mover};
                           });
    return positions;
}

void write_choices(const Job& job, py::handle actions, py::handle scores) {
    const std::vector<BoardChoice>& choices = job.choices();
    const Rows<std::int64_t> action_rows(actions);
    const Rows<float> score_rows(scores);
    std::ranges::transform(choices, action_rows.span(choices.size()).begin(),
                           [](BoardChoice choice) { return static_cast<std::int64_t>(choice.move); });
    std::ranges::transform(choices, score_rows.span(choices.size()).begin(), &BoardChoice::score);
}

void write_static_scores(const HostEngine& engine, const JsonRequest& request, py::handle bitboards,
                         py::handle scores) {
    const Rows<const Board> board_rows(bitboards);
    const Rows<float> score_rows(scores);
    const std::span<const Board> boards = board_rows.span();
    const std::span<float> out = score_rows.span(boards.size());
    const WithoutGil released;
    evaluate_boards(engine.analysis.check(request.query), boards, out);
}

void define_job(py::module_& module) {
    using Shared = std::shared_ptr<HostEngine>;
    py::class_<Job>(module, "Job")
        .def(py::init<Shared, JsonRequest>())
        .def_static("batch",
                    [](Shared engine, JsonRequest request, std::vector<std::string> positions) {
                        return std::make_unique<Job>(std::move(engine), std::move(request),
                                                     std::move(positions));
                    })
        .def_static("boards",
                    [](Shared engine, JsonRequest request, py::handle bitboards, py::handle turns) {
                        return std::make_unique<Job>(std::move(engine), std::move(request),
                                                     positions_in(bitboards, turns));
                    })
        .def("wait",
             [](Job& job, double seconds) {
                 const WithoutGil released;
                 return job.wait(Seconds{seconds});
             })
        .def("take_progress",
             [](Job& job) {
                 py::list calls;
                 for (const Job::Progress& progress : job.take_progress())
                     calls.append(listener_arguments(progress));
                 return calls;
             })
        .def("cancel", &Job::cancel)
        .def("close", &Job::close, py::call_guard<WithoutGil>())
        .def("hints",
             [](const Job& job) {
                 const py::object hint = hint_class();
                 py::list lists;
                 for (const Answer& answer : job.answers()) lists.append(hint_list(answer.result, hint));
                 return lists;
             })
        .def("reply", [](const Job& job) { return answer_as_json(job.operation(), job.answers().at(0)); })
        .def("write_choices", write_choices);
}

void define_module(py::module_& module) {
    py::register_local_exception_translator(translate_error);
    module.attr("version") = program_version();
    module.attr("kernels") = chosen_kernels().name;

    py::class_<JsonRequest>(module, "Request").def(py::init(&make_request));
    py::class_<HostEngine, std::shared_ptr<HostEngine>>(module, "HostEngine")
        .def(py::init([](const SettingChanges& settings) {
            const WithoutGil released;
            return std::make_shared<HostEngine>(settings, /*requests_may_name_files=*/true);
        }))
        .def("write_static_scores", write_static_scores)
        .def("cancel_all", [](const HostEngine& engine) { return engine.calls.cancel(nullptr); })
        .def("keep_for_ever", [](py::handle engine) { engine.inc_ref(); });
    define_job(module);
    define_rules(module);
}

}  // namespace
}  // namespace outflank

// NOLINTNEXTLINE: the macro's code is pybind11's.
PYBIND11_MODULE(_core, module) {
    outflank::define_module(module);
}
