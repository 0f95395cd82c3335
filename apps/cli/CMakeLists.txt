find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(shot)

# Everything but the commands that open a window; see windowed.cpp.
add_library(lambent_commands OBJECT
    audit.cpp
    benchmark.cpp
    compare.cpp
    explain.cpp
    explain2d.cpp
    list_devices.cpp
    list_options.cpp
    main.cpp
    render.cpp)
target_link_libraries(lambent_commands PRIVATE lambent_bench lambent_compare lambent_shot CLI11::CLI11 nlohmann_json::nlohmann_json)
# The default scene of `bench`, where an installed program has it too.
configure_file(${PROJECT_SOURCE_DIR}/scenes/courtyard.glb ${PROJECT_BINARY_DIR}/share/lambent/courtyard.glb COPYONLY)
# Parsing a few flags gains nothing from the optimiser, which is slow on CLI11.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

add_executable(lambent_cli windowed.cpp)
set_target_properties(lambent_cli PROPERTIES OUTPUT_NAME lambent)
target_link_libraries(lambent_cli PRIVATE lambent_commands lambent_shot)
add_dependencies(lambent_cli lambent_convert)

lambent_add_test(cli_test SOURCES compare_test.cpp inspection_test.cpp program_test.cpp render_test.cpp sequences_test.cpp LIBRARIES lambent_io nlohmann_json::nlohmann_json)
if(LAMBENT_TESTS)
    add_dependencies(cli_test lambent_cli)
    target_include_directories(cli_test PRIVATE ${PROJECT_SOURCE_DIR}/apps)
    target_compile_definitions(cli_test PRIVATE LAMBENT_PROGRAM="$<TARGET_FILE:lambent_cli>")
endif()
