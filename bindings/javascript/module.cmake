# The engine as WebAssembly. scripts/test-javascript configures it with Emscripten.
add_executable(outflank)
add_folders(outflank bindings/javascript/wasm)
target_compile_options(outflank PRIVATE ${light_optimisation})
target_link_libraries(outflank PRIVATE outflank_requests)
include(cmake/notices.cmake)

# The folder wasm/ has its own versions of these.
set_source_files_properties(engine/base/transcode.cpp engine/platform/posix/pages.cpp PROPERTIES HEADER_FILE_ONLY ON)

# Linking above -O1 would need a newer Binaryen than conda-forge pairs with Emscripten.
set(host ${CMAKE_CURRENT_LIST_DIR}/wasm/host.js)
set_target_properties(outflank PROPERTIES LINK_DEPENDS ${host})
target_link_options(outflank PRIVATE -O1 --no-entry --js-library=${host}
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sASSERTIONS=0
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sINCOMING_MODULE_JS_API=instantiateWasm
  -sEXPORTED_FUNCTIONS=_outflank_configure,_outflank_answer,_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8,UTF8ToString)
