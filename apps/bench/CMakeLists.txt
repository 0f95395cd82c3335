find_package(nlohmann_json REQUIRED)

# The driver's ray-tracing stages, as array initialisers for driver_pipeline.cpp.
foreach(shader IN ITEMS driver.rgen driver.rchit driver.rmiss)
    add_custom_command(
        OUTPUT ${shader}.inc
        COMMAND Vulkan::glslc --target-env=vulkan1.2 -Werror -O -mfmt=c -o ${shader}.inc
                ${CMAKE_CURRENT_SOURCE_DIR}/${shader}
        DEPENDS ${shader}
        COMMENT "Compiling ${shader}")
    list(APPEND compiled_shaders ${shader}.inc)
endforeach()

add_library(lambent_bench STATIC
    crowd.cpp
    driver.cpp
    driver_pipeline.cpp
    driver_scene.cpp
    dynamics.cpp
    features.cpp
    loading.cpp
    moving_models.cpp
    ray_kinds.cpp
    report.cpp
    score.cpp
    session.cpp
    time_api.cpp
    time_commands.cpp
    time_frames.cpp
    time_motion.cpp
    time_rays.cpp
    world_triangles.cpp
    ${compiled_shaders})
target_include_directories(lambent_bench SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(lambent_bench PUBLIC lambent_host lambent_io PRIVATE nlohmann_json::nlohmann_json)

lambent_add_test(bench_test SOURCES bench_test.cpp score_test.cpp LIBRARIES lambent_bench nlohmann_json::nlohmann_json)
