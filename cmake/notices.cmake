# Writes `notices`, a file with the licence of each library that this build's binaries hold. The texts come from the
# libraries' own installed files.
set(notices ${PROJECT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt)
file(WRITE ${notices} "Outflank's own licence is in LICENSE. Its binaries also hold the libraries below, unmodified.
Their source is available from their projects, and as source packages of the system that Outflank was built on.
Outflank's source builds with other versions of them, so you may modify one and link Outflank with it again.
")

# add_notice(TITLE PATTERN...) takes the files of the first pattern that matches any.
function(add_notice title)
  foreach(pattern IN LISTS ARGN)
    file(GLOB files LIST_DIRECTORIES false ${pattern})
    if(files)
      break()
    endif()
  endforeach()
  if(NOT files AND OUTFLANK_WERROR)
    message(FATAL_ERROR "The licence of ${title} is not installed")
  elseif(NOT files)
    message(WARNING "The licence of ${title} is not installed. Add it to ${notices} before you distribute this build.")
  endif()
  string(REPEAT = 100 rule)
  file(APPEND ${notices} "\n${rule}\n${title}\n${rule}\n")
  foreach(file IN LISTS files)
    file(READ ${file} text)
    # Debian's file for Boost lists two megabytes of authors before the licence.
    if(title STREQUAL Boost AND file MATCHES /copyright$)
      string(FIND "${text}" "Boost Software License - Version 1.0" start)
      string(SUBSTRING "${text}" ${start} -1 text)
      string(FIND "${text}" "\n\n" end)
      string(SUBSTRING "${text}" 0 ${end} text)
    endif()
    file(APPEND ${notices} "\n${text}\n")
  endforeach()
endfunction()

# Looks where Debian, Fedora, Arch and Homebrew keep licences. `name` is the library's package outside Debian.
function(add_library_notice title debian_package name)
  add_notice(${title} ${ARGN} /usr/share/doc/${debian_package}/copyright /usr/share/licenses/${name}*/*
    /opt/homebrew/opt/${name}/LICENSE* /opt/homebrew/opt/${name}/COPYING*)
endfunction()

add_library_notice(Boost libboost1.*-dev boost)
add_library_notice({fmt} libfmt-dev fmt)
add_library_notice(nlohmann/json nlohmann-json3-dev nlohmann-json /usr/share/licenses/json-devel/*)
add_library_notice(ICU libicu-dev icu4c /usr/share/icu/*/LICENSE)
if(NOT APPLE)
  add_library_notice(zlib zlib1g-dev zlib)
endif()
if(NOT APPLE AND NOT EMSCRIPTEN)
  add_library_notice(SQLite libsqlite3-dev sqlite)
endif()
if(SKBUILD)
  set(site_packages ${pybind11_DIR}/../../../..)
  add_library_notice(pybind11 pybind11-dev pybind11
    ${site_packages}/pybind11-*.dist-info/licenses/* ${site_packages}/pybind11-*.dist-info/LICENSE)
endif()
if(builds_program)
  add_library_notice(Eigen libeigen3-dev eigen)
endif()

if(EMSCRIPTEN)
  add_notice(Emscripten ${EMSCRIPTEN_ROOT_PATH}/LICENSE)
  add_notice(musl ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
  add_notice("libc++, libc++abi, libunwind and compiler-rt" ${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT)
  add_library_notice(fast_float libfast-float-dev fast_float)
elseif(NOT APPLE)
  string(REGEX MATCH "^[0-9]+" gcc ${CMAKE_CXX_COMPILER_VERSION})
  add_library_notice("libstdc++ and libgcc" gcc-${gcc}-base gcc)
  add_library_notice("The GNU General Public License, to which those two add an exception" none gcc
    /usr/share/common-licenses/GPL-3)
endif()

if(builds_program AND NOT APPLE)
  add_library_notice("The Mozilla Public License, for Eigen" none eigen /usr/share/common-licenses/MPL-2.0)
  if(WIN32)
    add_library_notice("MinGW-w64 and winpthreads" mingw-w64-common mingw64-crt)
  else()
    add_library_notice("The GNU C Library" libc6 glibc)
    add_library_notice("The GNU Lesser General Public License, for that library" none glibc
      /usr/share/common-licenses/LGPL-2.1)
  endif()
  if(edit_libraries)
    add_library_notice(libedit libedit-dev libedit)
    add_library_notice(ncurses libtinfo6 ncurses)
    add_library_notice(libbsd libbsd-dev libbsd)
  endif()
endif()
