# A shared library runs on any processor of its kind, and cannot hand over to a twin as the program does. So it holds
# two builds of the search and its evaluation, and search_choice.cpp picks one. The rest is compiled once.
#
# An inline function has one name but different code in each build, and a linker would keep just one copy. So each
# build is first linked by itself, and every symbol of it but its entry is made local.

# These are compiled once, with the rest of the engine, which calls them. They have no hot loop.
set(common_search_sources schedule search_pool timing)
list(TRANSFORM common_search_sources REPLACE "(.+)" "engine/search/\\1.cpp")

# The portable search shares these with the rest of the engine, and the other has a copy.
set(evaluation_sources engine/eval/evaluate.cpp engine/eval/pointy.cpp)

# Adds to `target` a build with the entry outflank_search_build_NAME. Further arguments are options for the compiler.
function(add_search_build target name units)
  list_sources(search engine/search)
  list(REMOVE_ITEM search ${common_search_sources} engine/search/bench.cpp)
  list(APPEND search bindings/shared/search_build.cpp)
  set(evaluation ${evaluation_sources})

  # The evaluation is a unit apart, as in the program, so that it is not inlined.
  set(parts search_${name})
  add_library(${parts} OBJECT)
  foreach(unit IN LISTS units)
    list(TRANSFORM ${unit} REPLACE "(.+)" "#include \"\\1\"\n")
    string(JOIN "" includes ${${unit}})
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${unit}.cpp CONTENT "${includes}")
    target_sources(${parts} PRIVATE ${PROJECT_BINARY_DIR}/${unit}.cpp)
  endforeach()
  set_target_properties(${parts} PROPERTIES UNITY_BUILD OFF)
  target_link_libraries(${parts} PRIVATE engine_usage)
  # GCC's "unique" symbols cannot be made local.
  target_compile_options(${parts} PRIVATE ${ARGN} $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)

  set(sealed ${PROJECT_BINARY_DIR}/${parts}.o)
  set(entry outflank_search_build_${name})
  add_custom_command(OUTPUT ${sealed}
    COMMAND ${CMAKE_LINKER} -r --force-group-allocation -o ${sealed} $<TARGET_OBJECTS:${parts}>
    COMMAND ${CMAKE_OBJCOPY} --redefine-sym outflank_search_build=${entry} --keep-global-symbol ${entry} ${sealed}
    DEPENDS ${parts} $<TARGET_OBJECTS:${parts}>
    COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(${target} PRIVATE ${sealed})
endfunction()

function(add_search_builds target)
  add_search_build(${target} portable search)
  set(CMAKE_REQUIRED_FLAGS -march=x86-64-v3)
  check_cxx_source_compiles("int main() { return __builtin_cpu_supports(\"x86-64-v3\"); }" can_choose_avx2)
  if(can_choose_avx2)
    add_search_build(${target} avx2 "search;evaluation" -march=x86-64-v3)
    target_compile_definitions(${target} PRIVATE OUTFLANK_HAS_AVX2_BUILD)
  elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    message(WARNING "Only the portable search is built. The faster one for AVX2 needs GCC 12 or Clang 19.")
  endif()
endfunction()
