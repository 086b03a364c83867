# outflank._core, as pyproject.toml builds it.
find_package(pybind11 2.10 CONFIG REQUIRED)

Python_add_library(outflank_python MODULE WITH_SOABI)
add_binding(outflank_python bindings/python PyInit__core)
# The loops over arrays of boards are hot. With an option of its own, this file is also a unit of its own.
set_source_files_properties(bindings/python/board_arrays.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
target_link_libraries(outflank_python PRIVATE pybind11::headers)
# Modules of one tag share pybind11's tables, which this one must not, because it has a C++ library of its own.
target_compile_definitions(outflank_python PRIVATE PYBIND11_COMPILER_TYPE="_outflank")
set_target_properties(outflank_python PROPERTIES OUTPUT_NAME _core)
install(TARGETS outflank_python DESTINATION outflank COMPONENT python)
