add_subdirectory(embed)
add_subdirectory(minimal)

add_executable(game2d game2d.c)
set_target_properties(game2d PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(game2d PRIVATE lambent_host)

if(LAMBENT_TESTS)
    add_test(NAME game2d COMMAND game2d)
    set_tests_properties(game2d PROPERTIES
        PASS_REGULAR_EXPRESSION "frame 0: hidden.*frame 5: seen" FAIL_REGULAR_EXPRESSION "game2d:|Validation")
    add_test(NAME minimal COMMAND minimal minimal.ppm)
    set_tests_properties(minimal PROPERTIES FAIL_REGULAR_EXPRESSION "Validation" ENVIRONMENT
        "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation;VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT")
endif()
