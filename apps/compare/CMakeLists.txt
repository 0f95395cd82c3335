find_package(nlohmann_json REQUIRED)

# The page's files become one string literal.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/index.html page/style.css page/script.js)
file(READ page/index.html html)
file(READ page/style.css style)
file(READ page/script.js script)
string(CONFIGURE "${html}" page @ONLY)
file(CONFIGURE OUTPUT page.inc CONTENT [[R"page(@page@)page"]] @ONLY)

add_library(lambent_compare STATIC comparison.cpp formats.cpp regions.cpp)
target_include_directories(lambent_compare SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(lambent_compare PUBLIC lambent_bench lambent_shot PRIVATE nlohmann_json::nlohmann_json)
