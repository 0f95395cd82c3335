add_library(lambent_host STATIC
    buffer.cpp
    commands.cpp
    device.cpp
    error.cpp
    frame_stats.cpp
    instance.cpp
    offscreen2d.cpp
    output_image.cpp
    renderer.cpp)
target_include_directories(lambent_host PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/apps> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
target_link_libraries(lambent_host PUBLIC lambent Vulkan::Vulkan fmt::fmt PRIVATE $<BUILD_INTERFACE:glm::glm>)

lambent_add_test(host_test SOURCES device_test.cpp frame_stats_test.cpp LIBRARIES lambent_host)
