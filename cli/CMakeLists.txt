file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(hannan_cli ${sources})
hannan_compile_as_one_file(hannan_cli)
set_target_properties(hannan_cli PROPERTIES OUTPUT_NAME hannan
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_DEFINITIONS
  "HANNAN_VERSION=\"${PROJECT_VERSION}$<$<BOOL:${HANNAN_MPI}>: with MPI>\"")
target_link_libraries(hannan_cli PRIVATE hannan::hannan CLI11::CLI11 fmt::fmt)

if(HANNAN_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX)
  set_source_files_properties(ranks.cpp PROPERTIES COMPILE_DEFINITIONS HANNAN_MPI)
  target_link_libraries(hannan_cli PRIVATE MPI::MPI_CXX)
endif()

if(SKBUILD)
  install(TARGETS hannan_cli DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
else()
  install(TARGETS hannan_cli)
endif()
