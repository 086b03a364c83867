# The program, and outflank_protocol, which is installed as the C++ library.
add_library(outflank_protocol STATIC)
add_folders(outflank_protocol protocol bindings/cpp EXCEPT ${request_folders})
share_unit(front_ends bindings/cpp protocol/cassio protocol/commands protocol/gtp protocol/nboard protocol/workspace
  protocol/xboard)
target_include_directories(outflank_protocol PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/bindings/cpp/include>)
target_compile_features(outflank_protocol PUBLIC cxx_std_20)
target_link_libraries(outflank_protocol PUBLIC
  outflank_requests Boost::program_options Boost::url "$<$<PLATFORM_ID:Windows>:ws2_32;mswsock;ntdll>")

# The tools' hot loops. The database is here, so that the installed C++ library needs no SQLite.
add_library(tools_hot OBJECT)
add_folders(tools_hot engine/database tools/evolve tools/train)
target_link_libraries(tools_hot PRIVATE engine_usage Eigen3::Eigen SQLite::SQLite3)
share_unit(training tools/train)
# Eigen is slow to optimise, and solves only tiny systems.
set_source_files_properties(tools/train/least_squares.cpp PROPERTIES COMPILE_OPTIONS ${light_optimisation})

add_library(outflank_tools STATIC $<TARGET_OBJECTS:tools_hot>)
add_folders(outflank_tools tools EXCEPT cli evolve train)
share_unit(match_and_views tools/charts tools/match tools/terminal)
target_link_libraries(outflank_tools PRIVATE Eigen3::Eigen PUBLIC outflank_protocol SQLite::SQLite3 ${edit_libraries})
if(edit_libraries)
  target_compile_definitions(outflank_tools PRIVATE OUTFLANK_HAS_LIBEDIT)
endif()
if(OUTFLANK_CUDA)
  include(cmake/cuda.cmake)
endif()

add_executable(outflank)
add_folders(outflank tools/cli)
target_link_libraries(outflank PRIVATE outflank_tools)

# scripts/python_benchmark.py compares the Python package with this.
add_executable(evaluation_rate EXCLUDE_FROM_ALL scripts/evaluation_rate.cpp)
set_target_properties(evaluation_rate PROPERTIES UNITY_BUILD OFF)
target_link_libraries(evaluation_rate PRIVATE outflank_engine)

precompile_library_headers(tools_hot)
foreach(target outflank_protocol outflank_tools outflank)
  target_compile_options(${target} PRIVATE ${light_optimisation})
  precompile_library_headers(${target})
endforeach()

# A sanitizer's checks take most of an optimiser's time, and the front ends gain little from one.
if(OUTFLANK_SANITIZE)
  foreach(target outflank_requests outflank_protocol outflank_tools outflank)
    target_compile_options(${target} PRIVATE -O0)
  endforeach()
endif()

include(cmake/install.cmake)

if(OUTFLANK_TESTS)
  enable_testing()
  add_subdirectory(tests)
  if(TARGET kernels_AVX2 AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME kernel-symbols COMMAND ${PROJECT_SOURCE_DIR}/tests/engine/search/kernel_symbols.py
      for_avx2=$<TARGET_OBJECTS:kernels_AVX2> for_avx512=$<TARGET_OBJECTS:kernels_AVX512>)
  endif()
endif()
