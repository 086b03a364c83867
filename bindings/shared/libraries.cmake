# The build of the C library and the Python module, in place of the program's. It has only what they call.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  message(FATAL_ERROR "The C library and the Python package can be built only for Linux.")
endif()

set(OUTFLANK_ARCH "")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(cmake/compiler.cmake)
include(cmake/folders.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/search_builds.cmake)

add_library(engine_usage INTERFACE)
target_include_directories(engine_usage INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(engine_usage INTERFACE ${engine_libraries})

# As in the program's build, code with no hot loop of its own is optimised less, and small folders share a unit.
set(light_optimisation $<$<CONFIG:Release>:-O1>)

# add_unit(TARGET UNIT PATH... [WITHOUT FILE...]), where a path is a file or a folder.
function(add_unit target unit)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" WITHOUT)
  foreach(path IN LISTS arg_UNPARSED_ARGUMENTS)
    set(sources ${path})
    if(IS_DIRECTORY ${PROJECT_SOURCE_DIR}/${path})
      list_sources(sources ${path})
    endif()
    list(REMOVE_ITEM sources ${arg_WITHOUT})
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

add_library(shared_evaluation OBJECT)
add_unit(shared_evaluation evaluation ${evaluation_sources})
target_link_libraries(shared_evaluation PRIVATE engine_usage)

# The classic strategies and the formulas search in code of their own.
add_library(shared_strategies OBJECT)
add_unit(shared_strategies strategies engine/board engine/game engine/eval engine/formula engine/strategy
  WITHOUT ${evaluation_sources})
target_link_libraries(shared_strategies PRIVATE engine_usage)
target_compile_options(shared_strategies PRIVATE $<$<CONFIG:Release>:-O2>)

add_library(shared_engine STATIC
  $<TARGET_OBJECTS:shared_evaluation> $<TARGET_OBJECTS:shared_strategies> engine/data/embedded.cpp)
add_unit(shared_engine records engine/records)
add_unit(shared_engine services engine/base engine/platform engine/book engine/analysis engine/session
  ${common_search_sources} bindings/shared/search_choice.cpp protocol/report/report.cpp)
add_search_builds(shared_engine)
target_link_libraries(shared_engine PUBLIC engine_usage)
target_compile_options(shared_engine PRIVATE ${light_optimisation})
target_compile_definitions(shared_engine PRIVATE OUTFLANK_VERSION="${PROJECT_VERSION}")

# Links the engine into `target`, which then exports only the symbols that match `pattern`.
function(link_engine target pattern)
  set(exports ${PROJECT_BINARY_DIR}/${target}.map)
  file(CONFIGURE OUTPUT ${exports} CONTENT "{ global: ${pattern}; local: *; };\n")
  target_link_libraries(${target} PRIVATE shared_engine)
  target_link_options(${target} PRIVATE LINKER:--version-script=${exports},--gc-sections,--as-needed)
  set_target_properties(${target} PROPERTIES LINK_DEPENDS ${exports})
  target_compile_options(${target} PRIVATE ${light_optimisation})
endfunction()

include(bindings/c/library.cmake)
if(SKBUILD)
  include(bindings/python/module.cmake)
endif()
