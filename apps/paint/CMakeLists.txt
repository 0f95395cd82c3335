add_library(lambent_paint STATIC
    brushes.cpp
    commands.cpp
    document.cpp
    editor.cpp
    panels.cpp
    rehearse.cpp)
target_link_libraries(lambent_paint PUBLIC lambent_bench lambent_shell)
target_link_libraries(lambent_gui PRIVATE lambent_paint)

lambent_add_test(paint_test SOURCES paint_test.cpp LIBRARIES lambent_paint)
if(LAMBENT_TESTS)
    add_dependencies(paint_test lambent_cli lambent_gui)
    target_compile_definitions(paint_test PRIVATE LAMBENT_PROGRAM="$<TARGET_FILE:lambent_cli>")
    target_compile_options(paint_test PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
endif()
