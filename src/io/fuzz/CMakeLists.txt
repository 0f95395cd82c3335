# The encoders that make the samples come with lambent_io's libraries, in the order that those need.
add_library(lambent_samples STATIC samples.cpp trial.cpp)
target_link_libraries(lambent_samples PUBLIC lambent_io nlohmann_json::nlohmann_json)
target_compile_options(lambent_samples PRIVATE $<$<CXX_COMPILER_ID:GNU>:-O0>)

if(LAMBENT_FUZZ)
    add_executable(fuzz_files fuzz_files.cpp)
    target_link_libraries(fuzz_files PRIVATE lambent_samples)
    target_link_options(fuzz_files PRIVATE -fsanitize=fuzzer)
endif()

lambent_add_test(formats_test
    SOURCES ../convert/convert_test.cpp ../gltf/extensions_test.cpp mutants_test.cpp LIBRARIES lambent_samples)
if(LAMBENT_TESTS)
    add_dependencies(formats_test lambent_convert)
    target_compile_options(formats_test PRIVATE -O0)
endif()
