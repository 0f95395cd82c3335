add_executable(game2d game2d.c)
set_target_properties(game2d PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(game2d PRIVATE lambent_host)

if(LAMBENT_TESTS)
    add_test(NAME game2d COMMAND game2d)
    set_tests_properties(game2d PROPERTIES
        PASS_REGULAR_EXPRESSION "frame 0: hidden.*frame 5: seen" FAIL_REGULAR_EXPRESSION "game2d:|Validation")
endif()
