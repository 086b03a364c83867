# Two components: `program`, which is what the packages hold, and `library`.
install(TARGETS outflank COMPONENT program)
install(FILES CHANGELOG.md README.md LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/outflank COMPONENT program)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/outflank COMPONENT program)

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET outflank POST_BUILD
    COMMAND outflank manual --out outflank.6
    COMMAND outflank manual --completion --out outflank.bash)
  install(FILES ${PROJECT_BINARY_DIR}/outflank.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6 COMPONENT program)
  install(FILES ${PROJECT_BINARY_DIR}/outflank.bash RENAME outflank
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions COMPONENT program)

  set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Outflank)
  set_target_properties(outflank_protocol PROPERTIES EXPORT_NAME engine)
  install(TARGETS outflank_protocol outflank_requests outflank_engine engine_usage EXPORT OutflankTargets
    COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY bindings/cpp/include/ TYPE INCLUDE COMPONENT library)
  install(EXPORT OutflankTargets NAMESPACE Outflank:: DESTINATION ${package_folder} COMPONENT library)
  write_basic_package_version_file(OutflankConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
  install(FILES cmake/OutflankConfig.cmake ${PROJECT_BINARY_DIR}/OutflankConfigVersion.cmake
    DESTINATION ${package_folder} COMPONENT library)
endif()

# Any other build would make a package that fails on some machines.
if(OUTFLANK_STATIC AND NOT OUTFLANK_ARCH)
  include(cmake/notices.cmake)
  install(FILES ${notices} DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/outflank COMPONENT program)
  set(CPACK_GENERATOR DEB TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  elseif(APPLE)
    set(CPACK_GENERATOR TGZ)
  endif()
  string(TOLOWER outflank-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
  set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} Outflank program /)
  set(CPACK_PACKAGE_NAME outflank)
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Othello engine that speaks NBoard and GTP")
  set(CPACK_PACKAGE_CONTACT "The Outflank developers")
  set(CPACK_STRIP_FILES ON)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE arm64)
  endif()
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION games)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "It plays in GUIs, referees matches, and solves positions in bulk.")
  include(CPack)
endif()
