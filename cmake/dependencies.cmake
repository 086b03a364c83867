# Finds the libraries, and sets `engine_libraries` and `edit_libraries`.
if(OUTFLANK_LIBRARY_SOURCES)
  include(cmake/libraries_from_source.cmake)
  return()
endif()

# Homebrew keeps ICU out of the usual folders.
if(APPLE)
  list(APPEND CMAKE_PREFIX_PATH /opt/homebrew/opt/icu4c /usr/local/opt/icu4c)
endif()

if(OUTFLANK_STATIC)
  # A .tbd stands for a library that is part of macOS.
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a .tbd)
  set(Boost_USE_STATIC_LIBS ON)
endif()

# need(DEBIAN_PACKAGE ARGUMENTS OF find_package...). Whoever runs `pip install` has not read the README, so one message
# names all that is missing.
macro(need package name)
  find_package(${name} ${ARGN} QUIET)
  if(NOT ${name}_FOUND)
    string(JOIN " " wanted ${name} ${ARGN})
    string(APPEND missing "\n  ${wanted}")
    string(APPEND packages " ${package}")
  endif()
endmacro()

# The default Boost of Debian 12 is too old. Later systems have nothing but the default.
cmake_host_system_information(RESULT release QUERY DISTRIB_VERSION_CODENAME)
if(release STREQUAL bookworm)
  set(boost 1.81)
endif()

find_package(Threads REQUIRED)
need(libboost${boost}-dev Boost 1.81 CONFIG)
need(libfmt-dev fmt)
need(nlohmann-json3-dev nlohmann_json 3.11)
need(zlib1g-dev ZLIB)
need(libicu-dev ICU COMPONENTS uc data)
need(libsqlite3-dev SQLite3 3.35)
if(SKBUILD)
  need(python3-dev Python COMPONENTS Interpreter Development.Module)
endif()
if(builds_program)
  need("libboost-program-options${boost}-dev libboost-url${boost}-dev" Boost 1.81 CONFIG COMPONENTS program_options url)
  need(libeigen3-dev Eigen3 CONFIG)
  if(OUTFLANK_TESTS)
    need(doctest-dev doctest)
  endif()
endif()
if(missing)
  message(FATAL_ERROR "Outflank is built from source, and this machine lacks:${missing}\n"
    "On Debian or Ubuntu:\n  sudo apt-get install${packages}\nFor other systems, see docs/installing.md.\n")
endif()

if(builds_program)
  find_library(edit_library edit REQUIRED)
  set(edit_libraries ${edit_library})
endif()

set(engine_libraries Threads::Threads Boost::headers $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
if(OUTFLANK_SHARED_LIBRARIES)
  include(bindings/shared/bundle.cmake)
elseif(NOT OUTFLANK_STATIC)
  list(APPEND engine_libraries fmt::fmt ZLIB::ZLIB ICU::uc)
elseif(APPLE)
  list(APPEND engine_libraries fmt::fmt-header-only ZLIB::ZLIB ICU::uc ICU::data)
else()
  # Debian has no static {fmt}. Its headers alone will do, but they take longer to compile.
  include(cmake/icu_tables.cmake)
  add_icu_tables(${ICU_DATA_LIBRARY})
  list(APPEND engine_libraries fmt::fmt-header-only ZLIB::ZLIB ICU::uc $<BUILD_INTERFACE:icu_tables>)
  list(APPEND edit_libraries tinfo bsd)
endif()
