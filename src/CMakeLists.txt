# A new source file or kernel in these folders needs no line here.
set(folders api core flat gi gpu render scene)
list(TRANSFORM folders APPEND /*.cpp OUTPUT_VARIABLE source_patterns)
list(TRANSFORM folders APPEND /*.comp OUTPUT_VARIABLE kernel_patterns)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${source_patterns})
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${kernel_patterns})

add_library(lambent ${sources})
add_library(Lambent::lambent ALIAS lambent)
set_target_properties(lambent PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

if(LAMBENT_KERNELS)
    target_sources(lambent PRIVATE ${LAMBENT_KERNELS})
    set_source_files_properties(${LAMBENT_KERNELS} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
    include(${PROJECT_SOURCE_DIR}/cmake/Kernels.cmake)
    lambent_embed_kernels(lambent ${kernels})
endif()

# The core takes only headers from fmt, GLM and stb, so nothing of them is needed at run time or by a host.
find_path(LAMBENT_FMT_INCLUDE_DIR fmt/core.h REQUIRED)
find_path(LAMBENT_GLM_INCLUDE_DIR glm/glm.hpp REQUIRED)
find_path(LAMBENT_STB_INCLUDE_DIR stb/stb_easy_font.h REQUIRED)
target_include_directories(lambent SYSTEM
    PRIVATE ${LAMBENT_FMT_INCLUDE_DIR} ${LAMBENT_GLM_INCLUDE_DIR} ${LAMBENT_STB_INCLUDE_DIR})
target_include_directories(lambent
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(lambent PRIVATE FMT_HEADER_ONLY=1 LAMBENT_VERSION="${PROJECT_VERSION}")
target_link_libraries(lambent PUBLIC Vulkan::Headers PRIVATE Threads::Threads)
# Only the C API is exported, so no call within the library can be redirected.
target_compile_options(lambent PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)

# What a C program must link besides a static Lambent.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM cxx_runtime ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_DUPLICATES cxx_runtime)
set(LAMBENT_CXX_RUNTIME ${cxx_runtime} PARENT_SCOPE)

include(${PROJECT_SOURCE_DIR}/cmake/Exports.cmake)
if(BUILD_SHARED_LIBS)
    lambent_export_c_api(lambent)
else()
    target_link_libraries(lambent INTERFACE "$<$<LINK_LANGUAGE:C>:${cxx_runtime}>")
endif()
if(LAMBENT_TESTS)
    # The same objects as a shared library, whose symbols scripts/test-package checks.
    add_library(lambent_shared SHARED $<TARGET_OBJECTS:lambent>)
    target_link_libraries(lambent_shared PRIVATE Threads::Threads)
    lambent_export_c_api(lambent_shared)
endif()
