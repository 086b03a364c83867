#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <thread>
#include <type_traits>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

/// What the parts of outflank._core share. outflank/_core.pyi gives the module's types.
namespace outflank {

namespace py = pybind11;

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

/// The memory of a contiguous NumPy array, with an `Item` for each row. It comes by Python's buffer protocol,
/// so the module is built without NumPy and works with any version of it.
template <class Item>
class Rows {
public:
    explicit Rows(py::handle array) {
        if (PyObject_GetBuffer(array.ptr(), &view_, std::is_const_v<Item> ? PyBUF_SIMPLE : PyBUF_WRITABLE) !=
            0)
            throw py::error_already_set();
    }
    Rows(const Rows&) = delete;
    Rows& operator=(const Rows&) = delete;
    ~Rows() { PyBuffer_Release(&view_); }

    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(view_.len) / sizeof(Item); }

    /// The array must have exactly `rows` rows.
    [[nodiscard]] std::span<Item> span(std::size_t rows) const {
        const bool is_aligned = reinterpret_cast<std::uintptr_t>(view_.buf) % alignof(Item) == 0;
        if (static_cast<std::size_t>(view_.len) != rows * sizeof(Item) || (rows != 0 && !is_aligned))
            throw py::type_error("an array has the wrong size or alignment");
        return {static_cast<Item*>(view_.buf), rows};
    }
    [[nodiscard]] std::span<Item> span() const { return span(size()); }

private:
    Py_buffer view_{};
};

/// Adds the board, the functions on arrays of boards, and the reader of games. They need no engine.
void define_rules(py::module_& module);

}  // namespace outflank
