add_library(lambent_shot STATIC
    auto_view.cpp
    camera.cpp
    explanation2d.cpp
    interruption.cpp
    picture_files.cpp
    sequence.cpp
    settings.cpp
    shot.cpp
    shot2d.cpp
    stage.cpp
    subject.cpp
    terminal.cpp
    timeline.cpp
    values.cpp)
target_link_libraries(lambent_shot PUBLIC lambent_host lambent_io)

lambent_add_test(shot_test SOURCES camera_test.cpp parsers_test.cpp sequence_test.cpp text_test.cpp timeline_test.cpp LIBRARIES lambent_shot)
