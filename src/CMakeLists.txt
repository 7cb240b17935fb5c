set(libraries hwy::hwy fmt::fmt TBB::tbb ICU::uc ICU::data GMP::gmpxx)
add_library(hannan)
add_library(hannan::hannan ALIAS hannan)
target_compile_features(hannan PUBLIC cxx_std_20)
target_include_directories(hannan PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(hannan PRIVATE ${libraries})

# Makes the calling folder an object library. USES names the folders that it may call, beside those
# that they may, and HEADERS its public headers. scripts/check_layers.py holds it to both.
function(hannan_folder)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(hannan_${name} OBJECT ${sources})
  # Highway has each kernel file include itself.
  if(NOT name STREQUAL kernels)
    hannan_compile_as_one_file(hannan_${name})
  endif()
  target_include_directories(hannan_${name} PRIVATE .. ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(hannan_${name} PRIVATE ${libraries} nlohmann_json::nlohmann_json
                                               Eigen3::Eigen)
  # A user's Eigen may be another version, or align its memory for other vector instructions. The
  # linker must not mix its functions with these.
  target_compile_definitions(hannan_${name} PRIVATE Eigen=hannan_eigen)
  target_sources(hannan PRIVATE $<TARGET_OBJECTS:hannan_${name}>)
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder ${folders})
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

include(CMakePackageConfigHelpers)
set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/hannan)
write_basic_package_version_file(hannan-config-version.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS hannan EXPORT hannan-targets)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE)
install(EXPORT hannan-targets NAMESPACE hannan:: DESTINATION ${config_dir})
install(FILES ${PROJECT_SOURCE_DIR}/cmake/hannan-config.cmake
              ${PROJECT_SOURCE_DIR}/cmake/FindGMP.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/hannan-config-version.cmake DESTINATION ${config_dir})
