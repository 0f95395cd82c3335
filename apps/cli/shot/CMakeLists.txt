add_library(lambent_shot STATIC
    auto_view.cpp
    camera.cpp
    explanation2d.cpp
    picture_files.cpp
    settings.cpp
    shot.cpp
    shot2d.cpp
    stage.cpp
    terminal.cpp
    timeline.cpp
    values.cpp)
target_link_libraries(lambent_shot PUBLIC lambent_host lambent_io)

lambent_add_test(shot_test SOURCES camera_test.cpp text_test.cpp timeline_test.cpp LIBRARIES lambent_shot)
