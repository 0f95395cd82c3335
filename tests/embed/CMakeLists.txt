# One program and one CTest entry, so that its tests share compiled kernels.
add_custom_command(
    OUTPUT fog.comp.inc
    COMMAND Vulkan::glslc -Werror -O -mfmt=c -I ${PROJECT_SOURCE_DIR}/include -o fog.comp.inc
            ${CMAKE_CURRENT_SOURCE_DIR}/fog.comp
    DEPENDS fog.comp ${PROJECT_SOURCE_DIR}/include/lambent/light_volume.glsl)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(embed_test ${sources} ../rig.cpp fog.comp.inc)
target_include_directories(embed_test SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(embed_test PRIVATE lambent_host lambent_io GTest::gmock GTest::gtest_main)
target_compile_definitions(embed_test PRIVATE
    LAMBENT_SOURCE="${PROJECT_SOURCE_DIR}" LAMBENT_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
set_target_properties(embed_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(embed_test PRIVATE -O0)
add_dependencies(embed_test embed lambent_cli)
add_test(NAME embed_test COMMAND embed_test)
