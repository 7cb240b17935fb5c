# GMP ships no CMake package. This defines GMP::gmpxx, its C++ interface.
find_path(GMP_INCLUDE_DIR gmpxx.h)
find_library(GMP_LIBRARY gmp)
find_library(GMP_CXX_LIBRARY gmpxx)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(GMP REQUIRED_VARS GMP_LIBRARY GMP_CXX_LIBRARY GMP_INCLUDE_DIR)

if(GMP_FOUND AND NOT TARGET GMP::gmpxx)
  add_library(GMP::gmpxx INTERFACE IMPORTED)
  target_include_directories(GMP::gmpxx INTERFACE ${GMP_INCLUDE_DIR})
  target_link_libraries(GMP::gmpxx INTERFACE ${GMP_CXX_LIBRARY} ${GMP_LIBRARY})
endif()
