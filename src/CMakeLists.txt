file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(hannan ${sources})
hannan_compile_by_folder(hannan ${sources})
add_library(hannan::hannan ALIAS hannan)
target_compile_features(hannan PUBLIC cxx_std_20)
target_include_directories(hannan
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE .)
target_link_libraries(hannan PRIVATE hwy::hwy fmt::fmt TBB::tbb ICU::i18n ICU::uc ICU::data
                      GMP::gmpxx $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

include(CMakePackageConfigHelpers)
set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/hannan)
write_basic_package_version_file(hannan-config-version.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS hannan EXPORT hannan-targets)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE)
install(EXPORT hannan-targets NAMESPACE hannan:: DESTINATION ${config_dir})
install(FILES ${PROJECT_SOURCE_DIR}/cmake/hannan-config.cmake
              ${PROJECT_SOURCE_DIR}/cmake/FindGMP.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/hannan-config-version.cmake DESTINATION ${config_dir})
