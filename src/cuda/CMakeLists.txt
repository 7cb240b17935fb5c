hannan_folder(USES matrix HEADERS device.h)
if(NOT HANNAN_CUDA)
  set_property(TARGET hannan_cuda PROPERTY SOURCES device.cpp)
  return()
endif()

file(GLOB kernels CONFIGURE_DEPENDS *.cu)
target_sources(hannan_cuda PRIVATE ${kernels})
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(hannan_cuda PRIVATE HANNAN_CUDA)
# The kernels call the CPU's constexpr update rule. CMake 3.25.1 knows no C++20 for nvcc.
target_compile_options(hannan_cuda PRIVATE
  $<$<COMPILE_LANGUAGE:CUDA>:-std=c++20 --expt-relaxed-constexpr -lineinfo -Werror=all-warnings>)
# The static runtime looks for the driver only when it is first called.
target_link_libraries(hannan_cuda PRIVATE CUDA::cudart_static)
target_link_libraries(hannan PRIVATE CUDA::cudart_static ${CMAKE_DL_LIBS})
