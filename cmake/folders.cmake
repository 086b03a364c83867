# Adds every source under a folder to a target. Each subfolder is compiled as one unit, so that Boost's
# headers are parsed a few times and not a hundred. Configure with -DCMAKE_UNITY_BUILD=OFF to undo that.
option(CMAKE_UNITY_BUILD "Compile each folder as one unit" ON)

function(add_folders target root)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" EXCEPT)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/*.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    if(group IN_LIST arg_EXCEPT OR (WIN32 AND group STREQUAL posix) OR (NOT WIN32 AND group STREQUAL windows))
      continue()
    endif()
    # A system's own folder joins the unit of its parent.
    if(group STREQUAL posix OR group STREQUAL windows)
      cmake_path(GET folder PARENT_PATH folder)
      cmake_path(GET folder FILENAME group)
    endif()
    target_sources(${target} PRIVATE ${source})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()
