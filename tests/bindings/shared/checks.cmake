# Puts the bindings for C and Python before the sanitizers and the linter, on this build's own engine.
list_sources(sources bindings/c bindings/python bindings/shared)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/)

# Only the files that are named as parts of the module need Python's headers.
set(module_sources ${sources})
list(FILTER module_sources INCLUDE REGEX "module\\.cpp$")
list(REMOVE_ITEM sources ${module_sources})
target_sources(outflank_tests PRIVATE ${sources})
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP c_and_python)

# The Python module is listed for the linter, and never built.
find_package(Python QUIET COMPONENTS Interpreter Development.Module)
find_path(pybind11_headers pybind11/pybind11.h)
if(Python_FOUND AND pybind11_headers)
  add_library(module_for_linter OBJECT EXCLUDE_FROM_ALL ${module_sources})
  target_link_libraries(module_for_linter PRIVATE engine_usage)
  target_include_directories(module_for_linter SYSTEM PRIVATE ${Python_INCLUDE_DIRS} ${pybind11_headers})
endif()
