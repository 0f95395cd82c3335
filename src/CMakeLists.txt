include(${PROJECT_SOURCE_DIR}/cmake/Kernels.cmake)

# A new source file or kernel in these folders needs no line here.
set(folders api core flat gi gpu render scene)
list(TRANSFORM folders APPEND /*.cpp OUTPUT_VARIABLE source_patterns)
list(TRANSFORM folders APPEND /*.comp OUTPUT_VARIABLE kernel_patterns)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${source_patterns})
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${kernel_patterns})

add_library(lambent ${sources})
lambent_embed_kernels(lambent ${kernels})
target_include_directories(lambent PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(lambent PRIVATE LAMBENT_VERSION="${PROJECT_VERSION}")
target_link_libraries(lambent PUBLIC Vulkan::Headers PRIVATE Threads::Threads fmt::fmt-header-only glm::glm)
