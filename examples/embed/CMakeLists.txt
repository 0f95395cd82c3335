# A project of its own. It uses an installed Lambent, or fetches one if LAMBENT_GIT_URL is set.
cmake_minimum_required(VERSION 3.25)
project(Embed LANGUAGES C CXX)

if(LAMBENT_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(Lambent GIT_REPOSITORY ${LAMBENT_GIT_URL} GIT_TAG main)
    FetchContent_MakeAvailable(Lambent)
elseif(NOT TARGET Lambent::lambent)
    find_package(Lambent 0.2 REQUIRED)
endif()

find_package(Vulkan REQUIRED COMPONENTS glslc)
find_package(glm REQUIRED)
find_package(TinyGLTF REQUIRED)
find_library(STB_LIBRARY stb REQUIRED)

foreach(shader IN ITEMS gbuffer.vert gbuffer.frag)
    add_custom_command(
        OUTPUT ${shader}.inc
        COMMAND Vulkan::glslc -Werror -O -mfmt=c -o ${shader}.inc ${CMAKE_CURRENT_SOURCE_DIR}/${shader}
        DEPENDS ${shader} constants.glsl)
endforeach()

add_executable(embed gpu.cpp lighting.cpp main.cpp rasteriser.cpp scene.cpp gbuffer.vert.inc gbuffer.frag.inc)
target_compile_features(embed PRIVATE cxx_std_20)
target_compile_definitions(embed PRIVATE DEFAULT_SCENE="${CMAKE_CURRENT_SOURCE_DIR}/room.glb")
target_include_directories(embed SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(embed PRIVATE Lambent::lambent Vulkan::Vulkan glm::glm TinyGLTF::TinyGLTF ${STB_LIBRARY})
