# A project of its own, in plain C.
cmake_minimum_required(VERSION 3.25)
project(Minimal LANGUAGES C)

if(NOT TARGET Lambent::lambent)
    find_package(Lambent 0.2 REQUIRED)
endif()
find_package(Vulkan REQUIRED)

add_executable(minimal minimal.c)
set_target_properties(minimal PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(minimal PRIVATE Lambent::lambent Vulkan::Vulkan)
