// outflank._core, which outflank/engine.py wraps. outflank/_core.pyi gives its types.
#include <chrono>
#include <exception>
#include <thread>
#include <utility>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "bindings/python/job.hpp"
#include "bindings/shared/host.hpp"
#include "engine/base/utf8.hpp"
#include "engine/records/board_text.hpp"
#include "engine/search/kernel_set.hpp"
#include "protocol/report/report.hpp"
#include "protocol/report/review_report.hpp"

namespace py = pybind11;

namespace outflank {
namespace {

/// Lets other Python threads run for as long as it lives.
class WithoutGil {
public:
    WithoutGil() : state_(PyEval_SaveThread()) {}
    WithoutGil(const WithoutGil&) = delete;
    WithoutGil& operator=(const WithoutGil&) = delete;

    /// Before 3.14, an interpreter that is exiting ends a daemon thread here by unwinding its stack, which
    /// would abort the process in pybind11's own guard. Later ones park the thread, and so does this.
    ~WithoutGil() {
        try {
            PyEval_RestoreThread(state_);
        } catch (...) {
            while (true) std::this_thread::sleep_for(std::chrono::hours(1));
        }
    }

private:
    PyThreadState* state_;
};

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
    } catch (const Error& error) {
        PyErr_SetString(PyExc_ValueError, as_utf8(error.what()).c_str());
    }
}

AnalysisRequest make_request(Operation operation, std::string position, std::string_view moves, bool is_wld,
                             SettingChanges settings) {
    return {.operation = operation,
            .position = std::move(position),
            .move_count = at_place("moves", [&] { return parse_move_count(moves); }),
            .is_wld = is_wld,
            .settings = std::move(settings)};
}

const Answer& only_answer(const Job& job) {
    return job.answers().at(0);
}

void define_job(py::module_& module) {
    using Shared = std::shared_ptr<AnalysisEngine>;
    py::class_<Job>(module, "Job")
        .def(py::init<Shared, AnalysisRequest, bool>())
        .def_static("batch",
                    [](Shared engine, AnalysisRequest request, std::vector<std::string> positions) {
                        return std::make_unique<Job>(std::move(engine), std::move(request),
                                                     std::move(positions));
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
        .def("analysis_json",
             [](const Job& job) { return review_as_json(1, only_answer(job).game, only_answer(job).review); })
        .def("legal",
             [](const Job& job) {
                 py::list moves;
                 for (const Move move : only_answer(job).legal) moves.append(to_string(move));
                 return moves;
             })
        .def("board", [](const Job& job) { return format_board(only_answer(job).game.position()); })
        .def("final_score", [](const Job& job) {
            const Board board = only_answer(job).game.position().board;
            return board.is_over() ? std::optional(board.final_score().value) : std::nullopt;
        });
}

void define_module(py::module_& module) {
    py::register_local_exception_translator(translate_error);
    module.attr("version") = program_version();
    module.attr("kernels") = chosen_kernels().name;

    py::enum_<Operation>(module, "Operation")
        .value("hint", Operation::hint)
        .value("move", Operation::move)
        .value("solve", Operation::solve)
        .value("analyze", Operation::analyze)
        .value("legal", Operation::legal);
    py::class_<AnalysisRequest>(module, "AnalysisRequest").def(py::init(&make_request));
    py::class_<AnalysisEngine, std::shared_ptr<AnalysisEngine>>(module, "AnalysisEngine")
        .def(py::init([](const SettingChanges& settings) {
            const WithoutGil released;
            return host_engine(settings, /*requests_may_name_files=*/true);
        }))
        .def("keep_for_ever", [](py::handle engine) { engine.inc_ref(); });
    define_job(module);
}

}  // namespace
}  // namespace outflank

// NOLINTNEXTLINE: the macro's code is pybind11's.
PYBIND11_MODULE(_core, module) {
    outflank::define_module(module);
}
