add_executable(hannan_bench library.cpp)
target_include_directories(hannan_bench PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(hannan_bench PRIVATE hannan::hannan benchmark::benchmark_main)

add_executable(hannan_features features.cpp)
target_include_directories(hannan_features PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(hannan_features PRIVATE hannan::hannan)
