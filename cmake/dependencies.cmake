find_package(Threads REQUIRED)

if(OUTFLANK_LIBRARY_SOURCES)
  include(${CMAKE_CURRENT_LIST_DIR}/libraries_from_source.cmake)
  return()
endif()

if(OUTFLANK_STATIC)
  set(CMAKE_FIND_LIBRARY_SUFFIXES ${CMAKE_STATIC_LIBRARY_SUFFIX})
endif()
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS json program_options)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(ZLIB REQUIRED)
if(OUTFLANK_TESTS)
  find_package(doctest REQUIRED)
endif()

# Debian has no static {fmt}. Its headers alone will do, but they take longer to compile.
set(fmt_library fmt::fmt)
if(OUTFLANK_STATIC)
  set(fmt_library fmt::fmt-header-only)
endif()
