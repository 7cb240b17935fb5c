# Each folder is compiled as one file, since most of the time goes on reading the same headers.
# Names in anonymous namespaces must therefore differ within a folder.
option(HANNAN_UNITY "Compile each folder as one file" ON)

function(hannan_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${HANNAN_UNITY} UNITY_BUILD_MODE GROUP)
  # GCC takes an included source file for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  foreach(source ${ARGN})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    # Highway has each kernel file include itself.
    if(NOT name STREQUAL kernels)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${name})
    endif()
  endforeach()
endfunction()
