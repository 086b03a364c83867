# Puts the bindings for C and Python before the sanitizers and the linter, on this build's own engine.
set(bindings ${PROJECT_SOURCE_DIR}/bindings)
set(sources ${bindings}/c/outflank.cpp ${bindings}/python/job.cpp ${bindings}/shared/search_build.cpp)
target_sources(outflank_tests PRIVATE ${sources})
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP c_and_python)

# These are listed for the linter, and never built.
add_library(bindings_for_linter OBJECT EXCLUDE_FROM_ALL ${bindings}/shared/search_choice.cpp)
target_link_libraries(bindings_for_linter PRIVATE engine_usage)
target_compile_definitions(bindings_for_linter PRIVATE OUTFLANK_HAS_AVX2_BUILD)
find_package(Python QUIET COMPONENTS Interpreter Development.Module)
find_path(pybind11_headers pybind11/pybind11.h)
if(Python_FOUND AND pybind11_headers)
  target_sources(bindings_for_linter PRIVATE ${bindings}/python/module.cpp)
  target_include_directories(bindings_for_linter SYSTEM PRIVATE ${Python_INCLUDE_DIRS} ${pybind11_headers})
endif()
