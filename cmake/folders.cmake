# Each folder is compiled as one unit, so that Boost's headers are parsed a few times and not a hundred.
option(CMAKE_UNITY_BUILD "Compile each folder as one unit" ON)

# Sets `result` to this system's sources under the folders, at any depth, relative to the top of the project.
# EXCEPT names files or folders within them to leave out.
function(list_sources result)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" EXCEPT)
  list(TRANSFORM arg_UNPARSED_ARGUMENTS REPLACE ".+" ${PROJECT_SOURCE_DIR}/\\0/*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})
  list(JOIN arg_UNPARSED_ARGUMENTS | folders)
  foreach(name IN LISTS arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "^(${folders})/${name}(/|$)")
  endforeach()
  list(FILTER sources EXCLUDE REGEX "/(${other_systems})/")
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# add_folders(TARGET FOLDER... [EXCEPT NAME...]) adds the sources that `list_sources` finds to a target.
function(add_folders target)
  list_sources(sources ${ARGN})
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    # A system's own folder joins the unit of its parent.
    string(REGEX REPLACE "/(linux|plain|posix|windows)$" "" folder ${folder})
    string(REPLACE / _ unit ${folder})
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/${source})
    set_source_files_properties(${PROJECT_SOURCE_DIR}/${source} PROPERTIES UNITY_GROUP ${unit})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# Joins small folders of one target into one unit, because each unit spends two seconds on the standard library.
function(share_unit name)
  list_sources(sources ${ARGN})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
endfunction()

# Without unity, each file would parse the standard library again. With GCC, precompiling it costs more than it saves.
function(precompile_library_headers target)
  if(NOT CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    target_precompile_headers(${target} PRIVATE
      <algorithm> <chrono> <filesystem> <functional> <map> <memory> <stop_token> <vector> <fmt/format.h> ${ARGN})
  endif()
endfunction()

# Folders named posix/ are for every system but Windows. They are completed by linux/ on Linux, and elsewhere by plain/.
option(OUTFLANK_PLAIN_POSIX "Use nothing that is particular to Linux, as on macOS" OFF)
if(WIN32)
  set(other_systems posix|linux|plain)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT OUTFLANK_PLAIN_POSIX)
  set(other_systems windows|plain)
else()
  set(other_systems windows|linux)
endif()
