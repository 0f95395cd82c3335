cmake_minimum_required(VERSION 3.25)
project(Lambent VERSION 0.1.0 LANGUAGES C CXX)

option(LAMBENT_APPS "Build the file loaders and the command line" ${PROJECT_IS_TOP_LEVEL})
option(LAMBENT_TESTS "Build the tests (needs LAMBENT_APPS)" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
if(NOT MSVC)
    # Designated initialisers leave the other members of Vulkan's structs zero on purpose.
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
    # GCC 12 finds an overlap in every `"text" + string` (its bug 105329).
    add_compile_options($<$<AND:$<CXX_COMPILER_ID:GNU>,$<VERSION_LESS:$<CXX_COMPILER_VERSION>,13>>:-Wno-restrict>)
endif()

find_package(Vulkan REQUIRED COMPONENTS glslc)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)

include(cmake/Testing.cmake)

add_subdirectory(src)
if(LAMBENT_APPS)
    add_subdirectory(src/io)
    add_subdirectory(apps)
    add_subdirectory(examples)
endif()
if(LAMBENT_TESTS)
    add_subdirectory(tests)
endif()
