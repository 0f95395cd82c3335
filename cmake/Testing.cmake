if(LAMBENT_TESTS)
    enable_testing()
    find_package(GTest REQUIRED)
    include(GoogleTest)
endif()

# lambent_add_test(NAME SOURCES file... LIBRARIES target...): one GoogleTest program, if tests are on.
# LAMBENT_SCENES is the folder of test scenes; LAMBENT_MODELS may hold third-party models, and tests skip without it.
set(LAMBENT_MODELS "${PROJECT_SOURCE_DIR}/../shared/models" CACHE PATH "Folder of optional third-party test models")
function(lambent_add_test name)
    if(NOT LAMBENT_TESTS)
        return()
    endif()
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
    target_compile_definitions(${name} PRIVATE
        LAMBENT_SCENES="${PROJECT_SOURCE_DIR}/scenes" LAMBENT_MODELS="${LAMBENT_MODELS}")
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endfunction()
