# The files of ICU and {fmt} change their names with every release, and a host such as conda's Python may have loaded
# an older libstdc++ or SQLite. So all of them are linked in, if the system has archives that a shared library can take.
include(CheckCXXSourceCompiles)
option(OUTFLANK_BUNDLE "Link the libraries in, where the system allows it" ON)

set(archives ${SQLite3_LIBRARY} ${ZLIB_LIBRARIES} ${ICU_UC_LIBRARY} ${ICU_DATA_LIBRARY})
list(TRANSFORM archives REPLACE "\\.so$" .a)
set(time_zone_stub ${CMAKE_CURRENT_LIST_DIR}/icu_time_zone.c)

function(check_archives)
  file(WRITE ${PROJECT_BINARY_DIR}/nothing.map "{ local: *; };\n")
  set(CMAKE_REQUIRED_INCLUDES ${ICU_INCLUDE_DIRS} ${SQLite3_INCLUDE_DIRS} ${ZLIB_INCLUDE_DIRS})
  set(CMAKE_REQUIRED_FLAGS -fPIC)
  set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
  set(CMAKE_REQUIRED_LINK_OPTIONS -shared -static-libstdc++ LINKER:--version-script=${PROJECT_BINARY_DIR}/nothing.map)
  set(CMAKE_REQUIRED_LIBRARIES ${archives})
  check_cxx_source_compiles("
    extern \"C\" {
    #include \"${time_zone_stub}\"
    }
    #include <sqlite3.h>
    #include <unicode/ucnv.h>
    #include <zlib.h>
    void* used[] = {(void*)crc32, (void*)sqlite3_open_v2, (void*)ucnv_convert};" can_link_archives)
endfunction()
check_archives()

if(OUTFLANK_BUNDLE AND can_link_archives)
  list(POP_BACK archives icu_data)
  include(cmake/icu_tables.cmake)
  add_icu_tables(${icu_data})
  target_sources(icu_tables PRIVATE ${time_zone_stub})
  include_directories(SYSTEM ${ICU_INCLUDE_DIRS} ${SQLite3_INCLUDE_DIRS} ${ZLIB_INCLUDE_DIRS})
  list(APPEND engine_libraries fmt::fmt-header-only ${archives} icu_tables ${CMAKE_DL_LIBS} -static-libstdc++)
else()
  message(STATUS "What is built here will need this system's {fmt}, zlib, ICU, SQLite and C++ library to run")
  list(APPEND engine_libraries fmt::fmt ZLIB::ZLIB ICU::uc SQLite::SQLite3)
endif()
