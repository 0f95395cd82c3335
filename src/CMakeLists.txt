add_library(lambent INTERFACE)
target_include_directories(lambent INTERFACE ${PROJECT_SOURCE_DIR}/include)
