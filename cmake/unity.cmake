# Each folder is compiled as one file, since most of the time goes on reading the same headers.
# Names in anonymous namespaces must therefore differ within a folder.
option(HANNAN_UNITY "Compile each folder as one file" ON)

function(hannan_compile_as_one_file target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${HANNAN_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  # GCC takes an included source file for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()
