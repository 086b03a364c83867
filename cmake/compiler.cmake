set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast -Wnon-virtual-dtor)
if(OUTFLANK_WERROR)
  add_compile_options(-Werror)
endif()

# Nothing reads errno after arithmetic, and without this a loop with a square root is not vectorised.
add_compile_options(-fno-math-errno)

if(OUTFLANK_NATIVE)
  add_compile_options(-march=native)
endif()

if(OUTFLANK_SANITIZE)
  add_compile_options(-fsanitize=${OUTFLANK_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${OUTFLANK_SANITIZE})
endif()
