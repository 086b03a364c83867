cmake_minimum_required(VERSION 3.22)
project(Outflank VERSION 0.1.0 LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(OUTFLANK_ARCH native CACHE STRING "The instruction set, as for -march. Empty gives the portable kernels.")
set(OUTFLANK_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize")
option(OUTFLANK_STATIC "Link a program that needs no library" OFF)
option(OUTFLANK_AVX2_TWIN "Also build outflank-avx2, to which a portable program hands over" OFF)
option(OUTFLANK_TESTS "Define the tests" ON)
option(OUTFLANK_WERROR "Treat warnings as errors" OFF)
option(OUTFLANK_SHARED_LIBRARIES "Build the libraries for C and Python instead of the program" OFF)

file(GLOB embedded_files engine/data/*.weights engine/data/*.book engine/data/*.txt)
set_source_files_properties(engine/data/embedded.cpp PROPERTIES
  COMPILE_DEFINITIONS OUTFLANK_DATA_FOLDER="${PROJECT_SOURCE_DIR}/engine/data"
  OBJECT_DEPENDS "${embedded_files}"
  SKIP_UNITY_BUILD_INCLUSION ON)

if(OUTFLANK_SHARED_LIBRARIES)
  include(bindings/shared/libraries.cmake)
  return()
endif()

include(cmake/dependencies.cmake)
include(cmake/compiler.cmake)
include(cmake/folders.cmake)
include(cmake/search_profile.cmake)

add_library(engine_usage INTERFACE)
target_include_directories(engine_usage INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(engine_usage INTERFACE ${fmt_library} Threads::Threads Boost::headers ZLIB::ZLIB ${icu_library} ${csv_library}
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# These folders have no hot loop of their own; see cmake/optimisation.cmake.
set(service_folders analysis base platform session)
add_library(engine_services OBJECT)
foreach(folder IN LISTS service_folders)
  add_folders(engine_services engine/${folder})
endforeach()
target_link_libraries(engine_services PUBLIC engine_usage)

add_library(engine_parts OBJECT)
add_folders(engine_parts engine EXCEPT database search ${service_folders})
target_link_libraries(engine_parts PUBLIC engine_usage)

add_library(outflank_engine STATIC $<TARGET_OBJECTS:engine_parts> $<TARGET_OBJECTS:engine_services>)
add_search(outflank_engine "engine_parts;engine_services")
target_link_libraries(outflank_engine PUBLIC engine_usage)

add_library(outflank_protocol STATIC)
add_folders(outflank_protocol protocol)
add_folders(outflank_protocol bindings/cpp)
target_include_directories(outflank_protocol PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/bindings/cpp/include>)
target_compile_features(outflank_protocol PUBLIC cxx_std_20)
target_compile_definitions(outflank_protocol PRIVATE OUTFLANK_VERSION="${PROJECT_VERSION}")
target_link_libraries(outflank_protocol PUBLIC
  outflank_engine Boost::program_options Boost::url "$<$<PLATFORM_ID:Windows>:ws2_32;mswsock;ntdll>")

add_library(learning_tools OBJECT)
add_folders(learning_tools tools/train)
add_folders(learning_tools tools/evolve)
target_link_libraries(learning_tools PRIVATE engine_usage Eigen3::Eigen)

add_library(outflank_tools STATIC $<TARGET_OBJECTS:learning_tools>)
add_folders(outflank_tools tools EXCEPT cli train evolve)
# Only the program has the database, so that no library of ours needs SQLite.
add_folders(outflank_tools engine/database)
target_link_libraries(outflank_tools PRIVATE Eigen3::Eigen PUBLIC outflank_protocol SQLite::SQLite3 ${edit_libraries})
if(edit_libraries)
  target_compile_definitions(outflank_tools PRIVATE OUTFLANK_HAS_LIBEDIT)
endif()

add_executable(outflank)
add_folders(outflank tools/cli)
target_link_libraries(outflank PRIVATE outflank_tools)

include(cmake/optimisation.cmake)
include(cmake/install.cmake)

if(OUTFLANK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
