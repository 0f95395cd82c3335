# cmake -DSPIRV=kernel.spv -DCOMPILE=command -DOPTIMISE=command -P SecondForm.cmake
# If the kernel walks the BVH, writes kernel.query: the same source, compiled to use ray queries.
cmake_path(REPLACE_EXTENSION SPIRV query OUTPUT_VARIABLE second)
file(STRINGS ${SPIRV} traces LIMIT_COUNT 1 REGEX "bvh_nodes")
if(traces)
    execute_process(COMMAND ${COMPILE} -DRAY_QUERY -o ${second} COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND ${OPTIMISE} ${second} -o ${second} COMMAND_ERROR_IS_FATAL ANY)
else()
    file(REMOVE ${second})
endif()
