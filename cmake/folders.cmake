# Each folder is compiled as one unit, so that Boost's headers are parsed a few times and not a hundred.
# optimisation.cmake joins some small ones.
# Configure with -DCMAKE_UNITY_BUILD=OFF to undo that.
option(CMAKE_UNITY_BUILD "Compile each folder as one unit" ON)

# Sets `result` to this system's sources under `root`, at any depth. EXCEPT names folders of `root` to leave out.
# Paths are relative to the top of the project.
function(list_sources result root)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" EXCEPT)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/${root}/*.cpp)
  foreach(folder IN LISTS arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ^${root}/${folder}/)
  endforeach()
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX /posix/)
  else()
    list(FILTER sources EXCLUDE REGEX /windows/)
  endif()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Adds to a target the sources that `list_sources` finds with the other arguments.
function(add_folders target)
  list_sources(sources ${ARGN})
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    # A system's own folder joins the unit of its parent.
    string(REGEX REPLACE "/(posix|windows)$" "" folder ${folder})
    # The whole path names the unit, as in `network_in_eval_in_engine`, because two folders may share a name.
    string(REPLACE / ";" names ${folder})
    list(REVERSE names)
    list(JOIN names _in_ group)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/${source})
    set_source_files_properties(${PROJECT_SOURCE_DIR}/${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()
