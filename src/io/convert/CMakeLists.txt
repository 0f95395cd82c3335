find_package(assimp REQUIRED)

add_executable(lambent_convert
    main.cpp
    maps.cpp
    ply.cpp
    read_pictures.cpp
    read_scene.cpp
    wavefront.cpp
    write_material.cpp
    write_meshes.cpp
    write_nodes.cpp)
set_target_properties(lambent_convert PROPERTIES OUTPUT_NAME lambent-convert)
# stb comes before Assimp, which loads a Draco that holds another version of it.
target_link_libraries(lambent_convert
    PRIVATE lambent_io ${STB_LIBRARY} meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json assimp::assimp)
