# liboutflank.so and outflank.h, with the files by which CMake and pkg-config find them.
add_library(outflank_c SHARED)
add_binding(outflank_c bindings/c "outflank_[a-z]*")
target_link_options(outflank_c PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--no-undefined>)
target_include_directories(outflank_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_LIST_DIR}/include>)
set_target_properties(outflank_c PROPERTIES
  OUTPUT_NAME outflank EXPORT_NAME c VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/OutflankC)
install(TARGETS outflank_c EXPORT OutflankCConfig COMPONENT c INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ${CMAKE_CURRENT_LIST_DIR}/include/outflank.h TYPE INCLUDE COMPONENT c)
install(EXPORT OutflankCConfig NAMESPACE Outflank:: DESTINATION ${package_folder} COMPONENT c)
write_basic_package_version_file(OutflankCConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/OutflankCConfigVersion.cmake DESTINATION ${package_folder} COMPONENT c)

# Its paths start from the file's own place, so `--prefix` may be given as late as the installation.
file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/outflank.pc.in outflank.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/outflank.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT c)
