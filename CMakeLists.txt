cmake_minimum_required(VERSION 3.25)
project(hannan VERSION 0.4.0 LANGUAGES CXX)

option(HANNAN_CLI "Build the hannan command" ON)
option(HANNAN_PYTHON "Build the Python module" OFF)
option(HANNAN_MPI "Let mpirun share a game among the command's processes" OFF)
option(HANNAN_TESTS "Build the C++ tests and benchmarks" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/unity.cmake)

# Options are meant to be given by name, with the rest left to their defaults.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
# Neither floating-point flag changes a result; they let loops with comparisons vectorise.
add_compile_options(-fopenmp-simd -fno-trapping-math -fno-math-errno -fno-semantic-interposition)
# `omp simd` is only a hint, but Clang warns of every loop where it does not take it.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>)

add_subdirectory(src)
if(HANNAN_CLI)
  add_subdirectory(cli)
endif()
if(HANNAN_PYTHON)
  add_subdirectory(python)
endif()
if(HANNAN_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT SKBUILD)
  include(cmake/packaging.cmake)
endif()
