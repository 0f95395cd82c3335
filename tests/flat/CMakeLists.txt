# One program and one CTest entry: compiling the kernels on a CPU takes longer than most of these tests.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(flat_test ${sources})
target_link_libraries(flat_test PRIVATE lambent_bench GTest::gmock GTest::gtest_main)
target_compile_definitions(flat_test PRIVATE LAMBENT_SCENES="${PROJECT_SOURCE_DIR}/scenes")
set_target_properties(flat_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(flat_test PRIVATE -O1)
add_test(NAME flat_test COMMAND flat_test)
