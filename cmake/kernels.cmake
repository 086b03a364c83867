# Compiles the search and its evaluation once for each instruction set: see engine/board/kernels.hpp.
# Each set is one unit, so the optimiser sees all of the search at once.
set(kernel_sets BASELINE)
if(NOT OUTFLANK_ARCH AND NOT EMSCRIPTEN AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  list(APPEND kernel_sets AVX2 AVX512)
  target_compile_definitions(engine_rest PRIVATE OUTFLANK_HAS_AVX_SETS)
endif()

set(includes board/perft.cpp eval/evaluate.cpp ${search_kernels})
list(TRANSFORM includes REPLACE ".+" "#include \"engine/\\0\"\n")
string(JOIN "" includes ${includes})
set(folder ${PROJECT_BINARY_DIR}/kernels)
file(CONFIGURE OUTPUT ${folder}/kernels.cpp CONTENT "${includes}")

# add_kernels(TARGET SET [OPTION...])
function(add_kernels target set)
  add_library(${target} OBJECT ${folder}/kernels.cpp)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  target_link_libraries(${target} PRIVATE engine_usage)
  target_compile_definitions(${target} PRIVATE OUTFLANK_FOR_${set})
  # GCC would pair a board's two bitboards in a vector by way of the stack, and that load stalls until both are stored.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize> ${ARGN})
  # A newer GCC also applies a target pragma to the implicit constructors of shared classes, if it first needs them
  # there. This option gives the unit a private copy of every function.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    target_compile_options(${target} PRIVATE -fwhole-program)
  endif()
endfunction()

foreach(set IN LISTS kernel_sets)
  add_kernels(kernels_${set} ${set})
  target_sources(outflank_engine PRIVATE $<TARGET_OBJECTS:kernels_${set}>)
endforeach()

if(NOT OUTFLANK_PROFILE OR NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU OR NOT CMAKE_BUILD_TYPE STREQUAL Release
   OR OUTFLANK_SANITIZE OR CMAKE_CROSSCOMPILING)
  return()
endif()

# Profile-guided optimisation: a first copy of each set counts its branches while it runs the bench, and the counts
# guide the real copy. A set that this processor cannot run has no counts, and is optimised as usual.
add_executable(profile_workload cmake/profile_workload.cpp)
target_link_libraries(profile_workload PRIVATE engine_hot engine_rest -fprofile-generate)
list(TRANSFORM kernel_sets REPLACE ".+" ${folder}/\\0.gcda OUTPUT_VARIABLE counts)
add_custom_command(OUTPUT ${counts}
  COMMAND ${CMAKE_COMMAND} -E rm -f ${counts}
  COMMAND profile_workload
  DEPENDS profile_workload
  COMMENT "Recording a profile of the search")
add_custom_target(search_profile DEPENDS ${counts})

foreach(set IN LISTS kernel_sets)
  # GCC names the counts, and the local functions in them, after the output. So both copies claim one name.
  set(same_name "SHELL:-dumpdir \"${folder}/\"" "SHELL:-dumpbase ${set}")
  add_kernels(counting_${set} ${set} -fprofile-generate ${same_name})
  target_link_libraries(profile_workload PRIVATE counting_${set})
  target_compile_options(kernels_${set} PRIVATE -fprofile-use -fprofile-partial-training ${same_name})
  add_dependencies(kernels_${set} search_profile)
endforeach()
