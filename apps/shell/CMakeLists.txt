find_package(glfw3 REQUIRED)
find_path(IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui REQUIRED)
find_library(IMGUI_LIBRARY imgui REQUIRED)
find_path(LAMBENT_FONTS DejaVuSansMono.ttf PATHS /usr/share/fonts/truetype/dejavu REQUIRED)

add_library(lambent_shell STATIC
    canvas.cpp
    console.cpp
    console_panel.cpp
    option_panel.cpp
    options.cpp
    shell.cpp
    swapchain.cpp
    widgets.cpp
    window.cpp)
target_include_directories(lambent_shell SYSTEM PUBLIC ${IMGUI_INCLUDE_DIR})
target_compile_definitions(lambent_shell PUBLIC GLFW_INCLUDE_VULKAN PRIVATE LAMBENT_FONTS="${LAMBENT_FONTS}")
# Dear ImGui needs stb, which comes with lambent_io. Named here it would move behind Draco, whose own stb would be linked
# instead, and with it another version of tinygltf.
target_link_libraries(lambent_shell PUBLIC lambent_shot ${IMGUI_LIBRARY} glfw Vulkan::Vulkan)

lambent_add_test(shell_test SOURCES console_test.cpp LIBRARIES lambent_shell)
