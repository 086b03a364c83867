# Puts the bindings for C and Python before the sanitizers and the linter, on this build's own engine.
set(bindings ${PROJECT_SOURCE_DIR}/bindings)
set(sources ${bindings}/c/outflank.cpp ${bindings}/python/job.cpp)
target_sources(outflank_tests PRIVATE ${sources})
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP c_and_python)

# The Python module is listed for the linter, and never built.
find_package(Python QUIET COMPONENTS Interpreter Development.Module)
find_path(pybind11_headers pybind11/pybind11.h)
if(Python_FOUND AND pybind11_headers)
  add_library(module_for_linter OBJECT EXCLUDE_FROM_ALL ${bindings}/python/module.cpp)
  target_link_libraries(module_for_linter PRIVATE engine_usage)
  target_include_directories(module_for_linter SYSTEM PRIVATE ${Python_INCLUDE_DIRS} ${pybind11_headers})
endif()
