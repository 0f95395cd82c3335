find_program(SPIRV_OPT spirv-opt REQUIRED)
find_package(Vulkan REQUIRED COMPONENTS glslc)
find_package(fmt REQUIRED)
find_package(spirv_cross_core REQUIRED)

add_executable(embed_kernels ${PROJECT_SOURCE_DIR}/tools/embed_kernels.cpp)
target_link_libraries(embed_kernels PRIVATE spirv-cross-core fmt::fmt)

# lambent_embed_kernels(TARGET file.comp...): compiles GLSL to SPIR-V and links it into TARGET.
# spirv-opt runs apart from glslc, whose own optimiser strips the names that passes bind by.
function(lambent_embed_kernels target)
    foreach(kernel IN LISTS ARGN)
        cmake_path(REPLACE_EXTENSION kernel spv OUTPUT_VARIABLE spirv)
        set(spirv ${CMAKE_CURRENT_BINARY_DIR}/${spirv})
        cmake_path(GET spirv PARENT_PATH folder)
        file(MAKE_DIRECTORY ${folder})
        set(compile ${Vulkan_GLSLC_EXECUTABLE} --target-env=vulkan1.2 -Werror -fauto-bind-uniforms
            -I ${CMAKE_CURRENT_SOURCE_DIR} -I ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR}/${kernel})
        set(optimise ${SPIRV_OPT} -O --scalar-block-layout)
        add_custom_command(
            OUTPUT ${spirv}
            COMMAND ${compile} -MD -MF ${spirv}.d -o ${spirv}
            COMMAND ${optimise} ${spirv} -o ${spirv}
            COMMAND ${CMAKE_COMMAND} -DSPIRV=${spirv} "-DCOMPILE=${compile}" "-DOPTIMISE=${optimise}"
                    -P ${PROJECT_SOURCE_DIR}/cmake/SecondForm.cmake
            VERBATIM
            DEPENDS ${kernel} scene/query/trace.glsl scene/query/params.h
            DEPFILE ${spirv}.d
            COMMENT "Compiling ${kernel}")
        list(APPEND modules ${spirv})
    endforeach()
    set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_kernels.cpp)
    add_custom_command(
        OUTPUT ${source}
        COMMAND embed_kernels ${source} ${modules}
        DEPENDS embed_kernels ${modules}
        COMMENT "Embedding kernels")
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_sources(${target} PRIVATE ${source})
endfunction()
