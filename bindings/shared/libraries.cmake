# The C library and the Python module.
if(WIN32)
  message(FATAL_ERROR "The C library and the Python package cannot be built for Windows.")
endif()
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

add_library(outflank_host STATIC)
add_folders(outflank_host bindings/shared engine/database)
share_unit(host_and_database bindings/shared engine/database)
# The linker can then drop what only the program uses, such as importing games.
target_compile_options(outflank_host PRIVATE ${light_optimisation} -ffunction-sections)
target_link_libraries(outflank_host PUBLIC outflank_requests)

# Makes `target` from `folder` and the engine. It exports only the symbols that match `pattern`.
function(add_binding target folder pattern)
  add_folders(${target} ${folder})
  target_compile_options(${target} PRIVATE ${light_optimisation})
  target_link_libraries(${target} PRIVATE outflank_host)
  if(NOT APPLE)
    set(exports ${PROJECT_BINARY_DIR}/${target}.map)
    file(CONFIGURE OUTPUT ${exports} CONTENT "{ global: ${pattern}; local: *; };\n")
    target_link_options(${target} PRIVATE LINKER:--version-script=${exports},--gc-sections,--as-needed,--exclude-libs,ALL)
    set_target_properties(${target} PROPERTIES LINK_DEPENDS ${exports})
  endif()
endfunction()

include(bindings/c/library.cmake)
if(SKBUILD)
  include(bindings/python/module.cmake)
endif()

include(cmake/notices.cmake)
install(FILES LICENSE ${notices} DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/liboutflank COMPONENT c)
if(SKBUILD)
  install(FILES ${notices} DESTINATION ${SKBUILD_METADATA_DIR}/licenses COMPONENT python)
endif()
