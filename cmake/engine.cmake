# The two libraries that the program, the C library, the Python module and WebAssembly have in common:
# outflank_engine is engine/ without the database, and outflank_requests turns JSON requests into calls on it.
add_library(engine_usage INTERFACE)
target_include_directories(engine_usage INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(engine_usage INTERFACE ${engine_libraries})

# These folders have hot loops. WebAssembly reads little, and is kept small.
set(hot_folders board data eval formula game strategy)
if(NOT EMSCRIPTEN)
  list(APPEND hot_folders book records)
endif()
list(TRANSFORM hot_folders PREPEND engine/ OUTPUT_VARIABLE hot_paths)
add_library(engine_hot OBJECT)
add_folders(engine_hot ${hot_paths})
share_unit(eval_and_rules engine/board engine/eval engine/formula engine/game)

# These files are compiled only in kernels.cmake.
set(search_kernels iterative_deepening near_end thread_pool transposition_table wipe_out)
list(TRANSFORM search_kernels REPLACE ".+" search/\\0.cpp)

add_library(engine_rest OBJECT)
add_folders(engine_rest engine EXCEPT database ${hot_folders} ${search_kernels})
share_unit(engine_services engine/analysis engine/base engine/player engine/query engine/session engine/storage)
target_compile_options(engine_rest PRIVATE ${light_optimisation})

file(GLOB embedded_files CONFIGURE_DEPENDS engine/data/*.weights engine/data/*.book engine/data/*.txt)
set_source_files_properties(engine/data/embedded.cpp PROPERTIES
  COMPILE_DEFINITIONS OUTFLANK_DATA_FOLDER="${PROJECT_SOURCE_DIR}/engine/data"
  OBJECT_DEPENDS "${embedded_files}")

add_library(outflank_engine STATIC $<TARGET_OBJECTS:engine_hot> $<TARGET_OBJECTS:engine_rest>)
include(cmake/kernels.cmake)

set(request_folders analysis json report settings)
list(TRANSFORM request_folders PREPEND protocol/ OUTPUT_VARIABLE request_paths)
add_library(outflank_requests STATIC)
add_folders(outflank_requests ${request_paths})
share_unit(requests ${request_paths})
target_compile_definitions(outflank_requests PRIVATE OUTFLANK_VERSION="${PROJECT_VERSION}")
target_compile_options(outflank_requests PRIVATE ${light_optimisation})
target_link_libraries(outflank_requests PUBLIC outflank_engine)

foreach(target engine_hot engine_rest outflank_engine outflank_requests)
  target_link_libraries(${target} PUBLIC engine_usage)
  precompile_library_headers(${target})
endforeach()
