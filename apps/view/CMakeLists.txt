add_library(lambent_view STATIC
    camera_control.cpp
    commands.cpp
    editor.cpp
    navigation.cpp
    pacer.cpp
    panels.cpp
    pixel_debugger.cpp
    rehearse.cpp
    render_command.cpp
    session.cpp
    toon_panel.cpp
    viewer.cpp)
target_link_libraries(lambent_view PUBLIC lambent_bench lambent_shell)

add_executable(lambent_gui)
set_target_properties(lambent_gui PROPERTIES OUTPUT_NAME lambent-gui)
target_link_libraries(lambent_gui PRIVATE lambent_commands lambent_view)

lambent_add_test(view_test SOURCES view_test.cpp window_test.cpp LIBRARIES lambent_view)
if(LAMBENT_TESTS)
    add_dependencies(view_test lambent_cli lambent_gui)
    target_compile_definitions(view_test PRIVATE LAMBENT_PROGRAM="$<TARGET_FILE:lambent_cli>")
    target_compile_options(view_test PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
endif()
