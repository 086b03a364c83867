add_executable(mock_engine EXCLUDE_FROM_ALL mock/mock_engine.cpp)
target_link_libraries(mock_engine PRIVATE outflank_engine)

# Only the sanitizers' builds have the C++ of the bindings for C and Python. scripts/test-libraries tests the real ones.
include(CMakeDependentOption)
cmake_dependent_option(OUTFLANK_CHECK_BINDINGS "Test the bindings for C and Python" OFF "NOT OUTFLANK_SANITIZE" ON)
set(left_out mock fuzzer)
if(NOT OUTFLANK_CHECK_BINDINGS)
  list(APPEND left_out bindings/shared)
endif()

add_executable(outflank_tests EXCLUDE_FROM_ALL)
add_folders(outflank_tests tests EXCEPT ${left_out})
set_source_files_properties(support/main.cpp support/naive.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
precompile_library_headers(outflank_tests <doctest/doctest.h>)
target_link_libraries(outflank_tests PRIVATE outflank_tools doctest::doctest)
target_compile_definitions(outflank_tests PRIVATE
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  DOCTEST_CONFIG_USE_STD_HEADERS
  OUTFLANK_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
# With Clang 22, doctest would name test cases after their lines, and two files of one unit would clash.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
  target_compile_options(outflank_tests PRIVATE -DDOCTEST_COUNTER=__COUNTER__ -Wno-c2y-extensions)
endif()
# Apart from the naive solver the tests' own code is not hot, and it compiles much faster this way.
target_compile_options(outflank_tests PRIVATE -O0)
set_source_files_properties(support/naive.cpp PROPERTIES COMPILE_OPTIONS -O2)
# The end-to-end tests run these, so that this one target builds all that CTest needs.
add_dependencies(outflank_tests outflank mock_engine)

# Only the `fuzz` preset can link it, but every preset lists it for the linter.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer/fuzzer.cpp fuzz/targets.cpp)
set_target_properties(fuzzer PROPERTIES UNITY_BUILD OFF)
target_link_libraries(fuzzer PRIVATE outflank_tools -fsanitize=fuzzer)

# The suites run apart: `slow` ones take too long for any sanitizer and `heavy` ones for the thread sanitizer, and the
# rest are reported as skipped if what they need is absent.
set(suites slow heavy shared avx2 cuda)
foreach(suite IN LISTS suites)
  add_test(NAME ${suite} COMMAND outflank_tests --test-suite=${suite})
  set_tests_properties(${suite} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

# Every other case runs with its folder, in a test with a name such as `engine/board`.
list_sources(sources tests EXCEPT support ${left_out})
list(JOIN suites , apart)
set(folders "")
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  list(APPEND folders ${folder})
  list(APPEND files_of_${folder} *${source})
endforeach()
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  string(REGEX REPLACE ^tests/ "" name ${folder})
  list(JOIN files_of_${folder} , files)
  add_test(NAME ${name} COMMAND outflank_tests --source-file=${files} --test-suite-exclude=${apart})
endforeach()

# The end-to-end tests. pytest may be installed after the build is configured, and is then found on the PATH.
find_program(OUTFLANK_PYTEST NAMES pytest-3 pytest)
function(add_program_test name markers)
  add_test(NAME ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/program
    COMMAND $<IF:$<BOOL:${OUTFLANK_PYTEST}>,${OUTFLANK_PYTEST},pytest> -q -m ${markers} ${ARGN})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT OUTFLANK_BUILD=${PROJECT_BINARY_DIR} SKIP_RETURN_CODE 77)
endfunction()

# Their suites are the markers of program/pytest.ini.
add_program_test(program/slow "slow and not shared")
add_program_test(program/shared "shared and not slow")
add_program_test(program/shared-slow "shared and slow")
foreach(suite heavy grhino ggs)
  add_program_test(program/${suite} ${suite})
endforeach()
# This one compiles a program of its own, with none of our flags.
if(NOT OUTFLANK_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  add_program_test(program/install install)
endif()

# Every other case runs with its folder. `program/commands` has those of the top folder, and of any that is not listed.
set(in_no_suite "not (slow or heavy or shared or grhino or ggs or install)")
set(program_folders dialects files match)
foreach(folder IN LISTS program_folders)
  add_program_test(program/${folder} ${in_no_suite} ${folder})
endforeach()
list(TRANSFORM program_folders PREPEND --ignore=)
add_program_test(program/commands ${in_no_suite} ${program_folders})

# Each case also has a limit of its own, in support/main.cpp or program/pytest.ini. All of them allow for a sanitizer
# on a busy machine.
get_directory_property(all_tests TESTS)
set_tests_properties(${all_tests} PROPERTIES TIMEOUT 7200)

if(OUTFLANK_CHECK_BINDINGS)
  include(bindings/shared/checks.cmake)
endif()
