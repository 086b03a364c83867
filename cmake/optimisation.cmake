# This file keeps a clean build short.

# Every unit pays about two seconds for the standard library, so these small folders of one target share a unit. Their
# private names must differ. Any other folder keeps a unit of its own.
function(share_unit name)
  foreach(folder IN LISTS ARGN)
    list_sources(sources ${folder})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
  endforeach()
endfunction()
share_unit(eval_and_rules engine/board engine/game engine/eval engine/formula)
share_unit(session_and_base engine/base engine/analysis engine/session)
share_unit(front_ends protocol/commands protocol/gtp protocol/json protocol/nboard protocol/report bindings/cpp
  protocol/cassio protocol/xboard)
share_unit(match_and_views tools/match tools/charts tools/terminal)

# Code that spends its time in the engine, and not in itself, is optimised less.
set(light_optimisation $<$<CONFIG:Release>:-O1>)
foreach(target engine_services outflank_protocol outflank_tools outflank)
  target_compile_options(${target} PRIVATE ${light_optimisation})
endforeach()

# A sanitizer's checks take most of an optimiser's time, and the front ends gain little from one.
if(OUTFLANK_SANITIZE)
  foreach(target outflank_protocol outflank_tools outflank)
    target_compile_options(${target} PRIVATE -O0)
  endforeach()
endif()

# Without unity, each file would parse the standard library again. With GCC, precompiling it costs more than it saves.
function(precompile_library_headers target)
  if(NOT CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    target_precompile_headers(${target} PRIVATE
      <algorithm> <chrono> <filesystem> <functional> <map> <memory> <stop_token> <vector> <fmt/format.h> ${ARGN})
  endif()
endfunction()
foreach(target engine_services engine_parts outflank_engine outflank_protocol learning_tools outflank_tools outflank)
  precompile_library_headers(${target})
endforeach()

# Eigen is slow to optimise, and solves only tiny systems.
set_source_files_properties(tools/train/least_squares.cpp PROPERTIES COMPILE_OPTIONS ${light_optimisation})

# The linker keeps the first copy of an inline function, so the best optimised ones go first.
set(optimised_objects
  $<TARGET_OBJECTS:outflank_engine> $<TARGET_OBJECTS:engine_parts> $<TARGET_OBJECTS:learning_tools>)
target_link_options(outflank PRIVATE ${optimised_objects})
