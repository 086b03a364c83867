set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast -Wnon-virtual-dtor)
# This warning fires on any function that is passed a temporary and returns a reference, even one to a static table.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  add_compile_options(-Wno-dangling-reference)
endif()
if(OUTFLANK_WERROR)
  add_compile_options(-Werror)
endif()

# Nothing reads errno after arithmetic, and without this a loop with a square root is not vectorised.
add_compile_options(-fno-math-errno)

# Code with no hot loop of its own is optimised less, which keeps a clean build short.
set(light_optimisation $<$<CONFIG:Release>:-O1>)

if(OUTFLANK_ARCH)
  add_compile_options(-march=${OUTFLANK_ARCH})
endif()

# macOS has no static C library.
if(OUTFLANK_STATIC AND NOT APPLE)
  add_link_options(-static)
endif()

if(WIN32)
  add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN _FILE_OFFSET_BITS=64)
  # GCC does not align the stack for AVX on Windows, and yet uses instructions that need it aligned.
  add_compile_options(-Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
  # The stack is as large as on Linux. For mbrtowc, see engine/platform/windows/utf8_paths.cpp.
  add_link_options(-Wl,--stack,8388608 -Wl,--wrap=mbrtowc)
endif()

if(EMSCRIPTEN)
  # Its libc++ keeps std::stop_token behind -fexperimental-library.
  set(wasm_features -msimd128 -mnontrapping-fptoint -fwasm-exceptions -fexperimental-library)
  add_compile_options(${wasm_features} "SHELL:-include \"${PROJECT_SOURCE_DIR}/bindings/javascript/wasm/libcxx.hpp\"")
  add_link_options(${wasm_features})
endif()

if(OUTFLANK_SANITIZE)
  add_compile_options(-fsanitize=${OUTFLANK_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${OUTFLANK_SANITIZE})
endif()
