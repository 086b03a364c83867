# The engine as WebAssembly. It is a project of its own, so that the program's build needs nothing of it.
# scripts/test-javascript configures it with Emscripten, and fills OUTFLANK_LIBRARY_SOURCES from Debian's packages.
cmake_minimum_required(VERSION 3.22)
file(READ package.json package)
string(JSON version GET "${package}" version)
project(OutflankWasm VERSION ${version} LANGUAGES C CXX)
if(NOT EMSCRIPTEN OR NOT OUTFLANK_LIBRARY_SOURCES)
  message(FATAL_ERROR "Build this with scripts/test-javascript build")
endif()

# The shared files take their paths from here.
cmake_path(SET PROJECT_SOURCE_DIR NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
string(REGEX REPLACE "/$" "" PROJECT_SOURCE_DIR ${PROJECT_SOURCE_DIR})
include(${PROJECT_SOURCE_DIR}/cmake/compiler.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/folders.cmake)

add_library(libraries STATIC ${OUTFLANK_LIBRARY_SOURCES}/csv/libcsv.c ${OUTFLANK_LIBRARY_SOURCES}/zlib/crc32.c)
set_target_properties(libraries PROPERTIES UNITY_BUILD OFF COMPILE_OPTIONS "-O2;-Wno-deprecated-non-prototype")
target_include_directories(libraries SYSTEM PUBLIC
  ${OUTFLANK_LIBRARY_SOURCES}/include ${OUTFLANK_LIBRARY_SOURCES}/csv ${OUTFLANK_LIBRARY_SOURCES}/zlib)

# libc++ keeps std::stop_token behind -fexperimental-library.
set(features -msimd128 -mnontrapping-fptoint -fwasm-exceptions -fexperimental-library)
add_library(usage INTERFACE)
target_include_directories(usage INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(usage INTERFACE NDEBUG FMT_HEADER_ONLY OUTFLANK_VERSION="${version}")
target_compile_options(usage INTERFACE ${features} "SHELL:-include \"${CMAKE_CURRENT_SOURCE_DIR}/wasm/libcxx.hpp\"")
target_link_libraries(usage INTERFACE libraries)

set(hot_folders board eval formula search strategy)
add_library(hot_code OBJECT)
foreach(folder IN LISTS hot_folders)
  add_folders(hot_code engine/${folder})
endforeach()
target_compile_options(hot_code PRIVATE -O3)
target_link_libraries(hot_code PRIVATE usage)

add_library(other_code OBJECT)
add_folders(other_code engine EXCEPT database ${hot_folders})
add_folders(other_code protocol/report)
target_sources(other_code PRIVATE
  ${PROJECT_SOURCE_DIR}/protocol/json/reply.cpp ${PROJECT_SOURCE_DIR}/protocol/json/request.cpp)
add_folders(other_code bindings/javascript/wasm)
target_compile_options(other_code PRIVATE -O1)
target_link_libraries(other_code PRIVATE usage)

# The folder wasm/ has its own of these.
set_source_files_properties(
  ${PROJECT_SOURCE_DIR}/engine/base/transcode.cpp ${PROJECT_SOURCE_DIR}/engine/platform/posix/pages.cpp
  PROPERTIES HEADER_FILE_ONLY ON)

file(GLOB embedded_files ${PROJECT_SOURCE_DIR}/engine/data/*)
set_source_files_properties(${PROJECT_SOURCE_DIR}/engine/data/embedded.cpp PROPERTIES
  COMPILE_DEFINITIONS OUTFLANK_DATA_FOLDER="${PROJECT_SOURCE_DIR}/engine/data"
  OBJECT_DEPENDS "${embedded_files}"
  SKIP_UNITY_BUILD_INCLUSION ON)

# The linker keeps the first copy of an inline function, so the best optimised ones go first. Linking above -O1 would
# need a newer Binaryen than conda-forge pairs with Emscripten.
add_executable(outflank $<TARGET_OBJECTS:hot_code> $<TARGET_OBJECTS:other_code>)
target_link_libraries(outflank PRIVATE libraries)
set(host ${CMAKE_CURRENT_SOURCE_DIR}/wasm/host.js)
set_target_properties(outflank PROPERTIES LINK_DEPENDS ${host})
target_link_options(outflank PRIVATE ${features} -O1 --no-entry --js-library=${host}
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sASSERTIONS=0
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sINCOMING_MODULE_JS_API=instantiateWasm
  -sEXPORTED_FUNCTIONS=_outflank_configure,_outflank_answer,_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8,UTF8ToString)
