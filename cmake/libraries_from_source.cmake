# A cross-build has no compiled libraries to find. scripts/cross fills OUTFLANK_LIBRARY_SOURCES from Debian's
# packages: include/ has the headers, and the other folders the sources.
enable_language(C)

add_library(library_headers INTERFACE)
target_include_directories(library_headers SYSTEM INTERFACE
  ${OUTFLANK_LIBRARY_SOURCES}/include ${OUTFLANK_LIBRARY_SOURCES}/zlib ${OUTFLANK_LIBRARY_SOURCES}/icu
  ${OUTFLANK_LIBRARY_SOURCES}/sqlite)
target_compile_definitions(library_headers INTERFACE U_STATIC_IMPLEMENTATION FMT_HEADER_ONLY)

file(GLOB library_sources
  ${OUTFLANK_LIBRARY_SOURCES}/boost/libs/program_options/src/*.cpp
  ${OUTFLANK_LIBRARY_SOURCES}/csv/libcsv.c
  ${OUTFLANK_LIBRARY_SOURCES}/zlib/crc32.c)
add_library(libraries STATIC ${library_sources})
target_link_libraries(libraries PUBLIC library_headers)
target_compile_features(libraries PRIVATE cxx_std_20)
target_compile_options(libraries PRIVATE -O1)

foreach(name Boost::headers Boost::program_options nlohmann_json::nlohmann_json ZLIB::ZLIB
    Eigen3::Eigen doctest::doctest)
  add_library(${name} ALIAS libraries)
endforeach()
set(csv_library libraries)
set(fmt_library library_headers)

add_library(sqlite STATIC ${OUTFLANK_LIBRARY_SOURCES}/sqlite/sqlite3.c)
target_compile_definitions(sqlite PRIVATE SQLITE_OMIT_LOAD_EXTENSION)
target_compile_options(sqlite PRIVATE -O1)
add_library(SQLite::SQLite3 ALIAS sqlite)

file(GLOB icu_sources ${OUTFLANK_LIBRARY_SOURCES}/icu/*.cpp)
add_library(icu STATIC ${icu_sources})
target_link_libraries(icu PUBLIC library_headers)
target_compile_definitions(icu PRIVATE U_COMMON_IMPLEMENTATION U_ENABLE_DYLOAD=0 UCONFIG_NO_FILE_IO=1)
target_compile_options(icu PRIVATE -O1)
set_target_properties(icu PROPERTIES UNITY_BUILD OFF)
include(${CMAKE_CURRENT_LIST_DIR}/icu_tables.cmake)
add_icu_tables(${OUTFLANK_LIBRARY_SOURCES}/libicudata.a)
set(icu_library icu icu_tables)
