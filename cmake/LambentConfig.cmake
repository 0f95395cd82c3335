# find_package(Lambent) gives the target Lambent::lambent, and Lambent_INCLUDE_DIR for compiling shaders.
# The component `offscreen` adds Lambent::offscreen, which lambent2d_offscreen.h needs.
include(CMakeFindDependencyMacro)
find_dependency(Vulkan)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/LambentTargets.cmake)
get_target_property(Lambent_INCLUDE_DIR Lambent::lambent INTERFACE_INCLUDE_DIRECTORIES)

foreach(_lambent_component IN LISTS Lambent_FIND_COMPONENTS)
    if(EXISTS ${CMAKE_CURRENT_LIST_DIR}/Lambent-${_lambent_component}.cmake)
        find_dependency(fmt)
        include(${CMAKE_CURRENT_LIST_DIR}/Lambent-${_lambent_component}.cmake)
        set(Lambent_${_lambent_component}_FOUND TRUE)
    elseif(Lambent_FIND_REQUIRED_${_lambent_component})
        set(Lambent_FOUND FALSE)
        set(Lambent_NOT_FOUND_MESSAGE "this Lambent has no component '${_lambent_component}'")
    endif()
endforeach()
