# find_package(Outflank) gives the target Outflank::engine. It is a static library, so its own must be found too.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(Boost 1.81 CONFIG COMPONENTS program_options url)
find_dependency(fmt)
find_dependency(ZLIB)
find_dependency(ICU COMPONENTS uc)
include(${CMAKE_CURRENT_LIST_DIR}/OutflankTargets.cmake)
