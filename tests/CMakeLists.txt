find_package(embree 3 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
lambent_add_test(library_test SOURCES ${sources} LIBRARIES lambent_bench embree nlohmann_json::nlohmann_json)
# One translation unit, because GoogleTest's and GLM's headers take longer to compile than the tests.
set_target_properties(library_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(library_test PRIVATE -O1)

add_subdirectory(embed)
add_subdirectory(flat)
