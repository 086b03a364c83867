add_executable(mock_engine EXCLUDE_FROM_ALL mock/mock_engine.cpp)
target_link_libraries(mock_engine PRIVATE outflank_engine)

add_executable(outflank_tests EXCLUDE_FROM_ALL)
add_folders(outflank_tests ${CMAKE_CURRENT_SOURCE_DIR} EXCEPT mock fuzzer)
set_source_files_properties(support/main.cpp support/naive.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(outflank_tests PRIVATE outflank_tools doctest::doctest)
target_compile_definitions(outflank_tests PRIVATE
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  DOCTEST_CONFIG_USE_STD_HEADERS
  OUTFLANK_PROGRAM="$<TARGET_FILE:outflank>"
  OUTFLANK_MOCK_ENGINE="$<TARGET_FILE:mock_engine>"
  OUTFLANK_BUILD_FOLDER="${PROJECT_BINARY_DIR}"
  OUTFLANK_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
# Apart from the naive solver the tests' own code is not hot, and it compiles much faster this way.
target_compile_options(outflank_tests PRIVATE -O0)
set_source_files_properties(support/naive.cpp PROPERTIES COMPILE_OPTIONS -O2)
# The linker keeps the first copy of an inline function. Without this the engine would call the unoptimised ones.
target_link_options(outflank_tests PRIVATE $<TARGET_OBJECTS:outflank_engine> $<TARGET_OBJECTS:engine_parts>)
add_dependencies(outflank_tests outflank mock_engine)

# Only the `fuzz` preset can link it, but every preset lists it for the linter.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer/fuzzer.cpp fuzz/targets.cpp)
set_target_properties(fuzzer PROPERTIES UNITY_BUILD OFF)
target_link_libraries(fuzzer PRIVATE outflank_tools -fsanitize=fuzzer)

# A test for each folder. The suites are apart: `slow` ones take too long for any sanitizer and `heavy` ones for the
# thread sanitizer, and the rest are skipped if what they need is absent.
foreach(folder base board game records eval formula search book strategy train session cpp match fuzz program)
  add_test(NAME ${folder}
    COMMAND outflank_tests --source-file=*/tests/*${folder}/* --test-suite-exclude=slow,heavy,shared*,grhino,install)
endforeach()
foreach(suite slow heavy shared shared-slow grhino)
  add_test(NAME ${suite} COMMAND outflank_tests --test-suite=${suite})
  set_tests_properties(${suite} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
# This one compiles a program of its own, with none of our flags.
if(NOT OUTFLANK_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME install COMMAND outflank_tests --test-suite=install)
endif()
