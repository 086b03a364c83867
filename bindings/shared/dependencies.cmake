# Finds the engine's libraries for a shared library, and sets `engine_libraries`. Whoever runs `pip install` has not
# read the README, so one message names all that is missing.
include(CheckCXXSourceCompiles)

find_package(Threads REQUIRED)
find_package(Boost 1.81 CONFIG QUIET)
find_package(fmt QUIET)
find_package(nlohmann_json 3.11 QUIET)
find_package(ZLIB QUIET)
find_package(ICU QUIET COMPONENTS uc data)
find_library(csv_library csv)
find_path(csv_headers csv.h)
set(CMAKE_CXX_STANDARD 20)
check_cxx_source_compiles("#include <stop_token>\nint main() { std::stop_source().request_stop(); }" has_cxx20)

set(missing "")
set(packages "")
macro(need is_found name package)
  if(NOT ${is_found})
    list(APPEND missing "${name}")
    list(APPEND packages ${package})
  endif()
endmacro()

# The default Boost of Debian 12 is too old. Later systems have nothing but the default.
cmake_host_system_information(RESULT release QUERY DISTRIB_VERSION_CODENAME)
set(boost_package libboost-dev)
if(release STREQUAL bookworm)
  set(boost_package libboost1.81-dev)
endif()

need(has_cxx20 "a C++20 compiler such as GCC 12" g++)
need(Boost_FOUND "the headers of Boost 1.81 or later" ${boost_package})
need(fmt_FOUND "{fmt}" libfmt-dev)
need(nlohmann_json_FOUND "nlohmann/json 3.11 or later" nlohmann-json3-dev)
need(ZLIB_FOUND zlib zlib1g-dev)
need(ICU_FOUND ICU libicu-dev)
need(csv_headers libcsv libcsv-dev)
if(SKBUILD)
  find_package(Python QUIET COMPONENTS Interpreter Development.Module)
  need(Python_Development.Module_FOUND "Python's headers" python3-dev)
endif()
if(missing)
  unset(has_cxx20 CACHE)
  list(JOIN missing "\n  " missing)
  list(JOIN packages " " packages)
  message(FATAL_ERROR "Outflank is built from source, and this machine lacks:\n  ${missing}\n"
    "On Debian or Ubuntu:\n  sudo apt-get install ${packages}\n")
endif()

include_directories(SYSTEM ${csv_headers} ${ICU_INCLUDE_DIRS} ${ZLIB_INCLUDE_DIRS})
set(engine_libraries Threads::Threads Boost::headers nlohmann_json::nlohmann_json)

# The files of ICU and {fmt} change their names with every release, and a host such as conda's Python may have loaded
# an older libstdc++. So all of them are linked in, if the system has archives that a shared library can take.
set(archives ${ZLIB_LIBRARIES} ${csv_library} ${ICU_UC_LIBRARY} ${ICU_DATA_LIBRARY})
list(TRANSFORM archives REPLACE "\\.so$" .a)
function(check_archives)
  file(WRITE ${PROJECT_BINARY_DIR}/nothing.map "{ local: *; };\n")
  set(CMAKE_REQUIRED_INCLUDES ${csv_headers} ${ICU_INCLUDE_DIRS} ${ZLIB_INCLUDE_DIRS})
  set(CMAKE_REQUIRED_FLAGS -fPIC)
  set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
  set(CMAKE_REQUIRED_LINK_OPTIONS -shared -static-libstdc++ LINKER:--version-script=${PROJECT_BINARY_DIR}/nothing.map)
  set(CMAKE_REQUIRED_LIBRARIES ${archives})
  check_cxx_source_compiles("
    extern \"C\" {
    #include \"${CMAKE_CURRENT_FUNCTION_LIST_DIR}/icu_time_zone.c\"
    }
    #include <csv.h>
    #include <unicode/ucnv.h>
    #include <zlib.h>
    void* used[] = {(void*)crc32, (void*)csv_parse, (void*)ucnv_convert};" can_link_archives)
endfunction()
option(OUTFLANK_BUNDLE "Link the libraries in, where the system allows it" ON)
if(OUTFLANK_BUNDLE)
  check_archives()
endif()

if(OUTFLANK_BUNDLE AND can_link_archives)
  list(POP_BACK archives icu_data)
  include(${PROJECT_SOURCE_DIR}/cmake/icu_tables.cmake)
  add_icu_tables(${icu_data})
  target_sources(icu_tables PRIVATE ${CMAKE_CURRENT_LIST_DIR}/icu_time_zone.c)
  list(APPEND engine_libraries fmt::fmt-header-only ${archives} icu_tables -static-libstdc++)
else()
  message(STATUS "What is built here will need this system's {fmt}, zlib, libcsv, ICU and libstdc++ to run")
  list(APPEND engine_libraries fmt::fmt ZLIB::ZLIB ${csv_library} ICU::uc)
endif()
