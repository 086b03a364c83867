# Compiles the trainer's kernels a second time, for NVIDIA's GPUs.
# By default the code is for Ampere, in a form that the driver of any later GPU can translate.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES 80 CACHE STRING "The GPUs to compile for")
endif()
enable_language(CUDA)
# CMake knows this option only from 3.25.2 on, and Debian 12 has 3.25.1.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)

add_library(tools_cuda STATIC tools/train/device/cuda.cu)
target_include_directories(tools_cuda PRIVATE ${PROJECT_SOURCE_DIR})
# The kernels call the engine's constexpr functions. Warning 1675 is about GCC's pragmas.
set(cuda_options --expt-relaxed-constexpr --diag-suppress=1675)
# These replace the project's options, which nvcc does not know.
set_target_properties(tools_cuda PROPERTIES CUDA_STANDARD 20 UNITY_BUILD OFF COMPILE_OPTIONS "${cuda_options}")
if(OUTFLANK_WERROR)
  target_compile_options(tools_cuda PRIVATE --Werror=all-warnings)
endif()

target_compile_definitions(tools_hot PRIVATE OUTFLANK_CUDA)
target_link_libraries(outflank_tools PRIVATE tools_cuda)

if(OUTFLANK_TESTS)
  enable_testing()
  add_test(NAME cuda-calls COMMAND ${PROJECT_SOURCE_DIR}/tests/tools/train/cuda_calls ${CMAKE_CUDA_COMPILER} -std=c++20
    -I${PROJECT_SOURCE_DIR} ${cuda_options} ${PROJECT_SOURCE_DIR}/tools/train/device/cuda.cu)
endif()
