find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tinyexr REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(tomlplusplus REQUIRED)
find_library(STB_LIBRARY stb REQUIRED)
find_library(WEBP_LIBRARY webp REQUIRED)

add_library(lambent_io STATIC
    avatar.cpp
    characters.cpp
    config.cpp
    converter.cpp
    file.cpp
    gltf/accessor.cpp
    gltf/animation.cpp
    gltf/container.cpp
    gltf/deformers.cpp
    gltf/document.cpp
    gltf/draco.cpp
    gltf/images.cpp
    gltf/instancing.cpp
    gltf/materials.cpp
    gltf/meshes.cpp
    gltf/meshopt.cpp
    gltf/nodes.cpp
    gltf/schema.cpp
    gltf/specular_glossiness.cpp
    gltf/toon.cpp
    gltf/vrm.cpp
    gltf/vrm0.cpp
    image.cpp
    image_exr.cpp
    image_pfm.cpp
    image_stb.cpp
    image_webp.cpp
    limits.cpp
    model.cpp
    placed_model.cpp
    pose.cpp
    process.cpp
    references.cpp
    scene2d.cpp
    scene2d_toml.cpp)
target_include_directories(lambent_io PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(lambent_io
    PUBLIC lambent fmt::fmt glm::glm
    PRIVATE nlohmann_json::nlohmann_json tinyexr::tinyexr TinyGLTF::TinyGLTF tomlplusplus::tomlplusplus
            meshoptimizer::meshoptimizer ${STB_LIBRARY} ${WEBP_LIBRARY} Threads::Threads
            # Last: it holds other versions of stb and tinygltf, which must not be the ones that are linked.
            draco::draco_static)

add_subdirectory(convert)
if(LAMBENT_TESTS OR LAMBENT_FUZZ)
    add_subdirectory(fuzz)
endif()

lambent_add_test(io_test
    SOURCES files_test.cpp gltf/gltf_test.cpp gltf/refusal_test.cpp gltf/toon_test.cpp pose_test.cpp
    LIBRARIES lambent_io nlohmann_json::nlohmann_json)
if(LAMBENT_TESTS AND NOT MSVC)
    # The tests spend their time in the library; optimising their own code would only triple its build.
    target_compile_options(io_test PRIVATE -O0)
endif()
