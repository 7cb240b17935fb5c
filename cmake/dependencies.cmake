# Installed libraries are preferred. Those that build quickly with CMake are fetched if absent.
include(FetchContent)

list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
find_package(GMP REQUIRED)
find_package(TBB 2021 REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc data)

function(hannan_dependency name repository tag)
  FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag}
                       GIT_SHALLOW ON SYSTEM FIND_PACKAGE_ARGS CONFIG GLOBAL)
  FetchContent_MakeAvailable(${name})
endfunction()

set(HWY_ENABLE_CONTRIB OFF CACHE BOOL "")
set(HWY_ENABLE_EXAMPLES OFF CACHE BOOL "")
set(HWY_ENABLE_TESTS OFF CACHE BOOL "")
set(FMT_INSTALL ON CACHE BOOL "")

hannan_dependency(hwy google/highway 1.4.0)
if(NOT TARGET hwy::hwy)
  add_library(hwy::hwy ALIAS hwy)
endif()
hannan_dependency(fmt fmtlib/fmt 12.2.0)
hannan_dependency(nlohmann_json nlohmann/json v3.12.0)
# Eigen is only headers, so its own CMake project is left out of the build.
FetchContent_Declare(Eigen3 GIT_REPOSITORY https://gitlab.com/libeigen/eigen.git GIT_TAG 5.0.0
                     GIT_SHALLOW ON SOURCE_SUBDIR Eigen/src FIND_PACKAGE_ARGS CONFIG GLOBAL)
FetchContent_MakeAvailable(Eigen3)
if(NOT TARGET Eigen3::Eigen)
  add_library(Eigen3::Eigen INTERFACE IMPORTED GLOBAL)
  target_include_directories(Eigen3::Eigen INTERFACE ${eigen3_SOURCE_DIR})
endif()
if(HANNAN_CLI)
  hannan_dependency(CLI11 CLIUtils/CLI11 v2.7.2)
endif()
if(HANNAN_TESTS)
  set(BENCHMARK_ENABLE_INSTALL OFF CACHE BOOL "")
  set(BENCHMARK_ENABLE_TESTING OFF CACHE BOOL "")
  set(BUILD_GMOCK OFF CACHE BOOL "")
  set(INSTALL_GTEST OFF CACHE BOOL "")
  hannan_dependency(GTest google/googletest v1.18.0)
  hannan_dependency(benchmark google/benchmark v1.9.5)
endif()
