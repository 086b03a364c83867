# The search is compiled as one unit, so the optimiser sees all of it at once. With GCC it is compiled twice:
# the first copy counts its branches while it runs the bench, and the counts guide the second.
option(OUTFLANK_PROFILE "Optimise the search by a profile that the build records" ON)

# `rest` lists the object libraries with everything else that the engine has.
function(add_search target rest)
  list_sources(sources engine/search)
  list(TRANSFORM sources REPLACE "(.+)" "#include \"${PROJECT_SOURCE_DIR}/\\1\"\n" OUTPUT_VARIABLE includes)
  string(JOIN "" includes ${includes})
  set(folder ${PROJECT_BINARY_DIR}/profile)
  file(CONFIGURE OUTPUT ${folder}/search.cpp CONTENT "${includes}")
  if(CMAKE_UNITY_BUILD)
    target_sources(${target} PRIVATE ${folder}/search.cpp)
  else()
    add_folders(${target} engine/search)
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)

  # GCC would pair a board's two bitboards in a vector by way of the stack, and that load stalls until both are stored.
  set(unpaired_bitboards $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
  target_compile_options(${target} PRIVATE ${unpaired_bitboards})

  add_executable(profile_workload EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/cmake/profile_workload.cpp)
  target_link_libraries(profile_workload PRIVATE ${rest})
  if(NOT OUTFLANK_PROFILE OR NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR NOT CMAKE_BUILD_TYPE STREQUAL "Release"
     OR OUTFLANK_SANITIZE OR CMAKE_CROSSCOMPILING OR NOT CMAKE_UNITY_BUILD)
    target_link_libraries(profile_workload PRIVATE ${target})
    return()
  endif()

  # GCC names the counts, and the local functions in them, after the output. So both copies claim one name.
  set(same_name "SHELL:-dumpdir \"${folder}/\"" "SHELL:-dumpbase search")
  add_library(counting_search OBJECT ${folder}/search.cpp)
  set_target_properties(counting_search PROPERTIES UNITY_BUILD OFF)
  target_link_libraries(counting_search PRIVATE engine_usage)
  target_compile_options(counting_search PRIVATE -fprofile-generate ${same_name} ${unpaired_bitboards})
  target_link_libraries(profile_workload PRIVATE counting_search)
  target_link_options(profile_workload PRIVATE -fprofile-generate)

  add_custom_command(OUTPUT ${folder}/search.gcda
    COMMAND ${CMAKE_COMMAND} -E rm -f ${folder}/search.gcda
    COMMAND profile_workload
    DEPENDS profile_workload
    COMMENT "Recording a profile of the search")
  target_sources(${target} PRIVATE ${folder}/search.gcda)
  target_compile_options(${target} PRIVATE -fprofile-use -fprofile-partial-training ${same_name})
endfunction()
