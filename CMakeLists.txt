cmake_minimum_required(VERSION 3.22)
project(Outflank VERSION 0.1.0 LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(OUTFLANK_NATIVE "Use this machine's instruction set. Off gives the portable kernels." ON)
option(OUTFLANK_TESTS "Define the tests" ON)
option(OUTFLANK_WERROR "Treat warnings as errors" OFF)
set(OUTFLANK_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize")

include(cmake/compiler.cmake)
include(cmake/folders.cmake)
include(cmake/search_profile.cmake)

set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS json program_options)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

add_library(engine_usage INTERFACE)
target_include_directories(engine_usage INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(engine_usage INTERFACE fmt::fmt Threads::Threads Boost::json ZLIB::ZLIB)

add_library(engine_parts OBJECT)
add_folders(engine_parts engine EXCEPT search)
target_link_libraries(engine_parts PUBLIC engine_usage)

add_library(outflank_engine STATIC $<TARGET_OBJECTS:engine_parts>)
add_search(outflank_engine engine_parts)
target_link_libraries(outflank_engine PUBLIC engine_usage)

file(GLOB embedded_files engine/data/*.weights engine/data/*.book engine/data/*.txt)
set_source_files_properties(engine/data/embedded.cpp PROPERTIES
  COMPILE_DEFINITIONS OUTFLANK_DATA_FOLDER="${PROJECT_SOURCE_DIR}/engine/data"
  OBJECT_DEPENDS "${embedded_files}"
  SKIP_UNITY_BUILD_INCLUSION ON)

add_library(outflank_protocol STATIC)
add_folders(outflank_protocol protocol EXCEPT cli)
target_compile_definitions(outflank_protocol PRIVATE OUTFLANK_VERSION="${PROJECT_VERSION}")
target_link_libraries(outflank_protocol PUBLIC outflank_engine Boost::json Boost::program_options)

add_executable(outflank)
add_folders(outflank protocol/cli)
target_link_libraries(outflank PRIVATE outflank_protocol)

if(OUTFLANK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
