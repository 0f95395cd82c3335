// The camera and the ray count.
#ifndef LAMBENT_RENDER_FRAME_GLSL
#define LAMBENT_RENDER_FRAME_GLSL

#include "render/frame.h"
#include "scene/trace.glsl"

// clang-format off
uniform FrameBlock { Frame frame; };
buffer RayCount { uint ray_count; };
// clang-format on

// Where this frame's camera ray passes through a pixel.
vec2 ray_position(ivec2 pixel) {
    return vec2(pixel) + (pixel == frame.inspected && frame.rasterised == 0u ? vec2(0.5) : frame.jitter);
}

// `picture` is a position in pixels from the top left.
vec2 view_plane(View view, vec2 picture) {
    return view.center + (2.0 * picture / vec2(frame.size) - 1.0) * view.half_extent * vec2(1.0, -1.0);
}

vec2 view_plane(vec2 picture) {
    return view_plane(frame.view, picture);
}

// Depth is along the view axis.
vec3 unproject(View view, vec2 picture, float depth_m) {
    vec2 plane = view_plane(view, picture);
    return view.position + view.world_from_camera * vec3(plane * (view.orthographic != 0u ? 1.0 : depth_m), -depth_m);
}

vec3 unproject(vec2 picture, float depth_m) {
    return unproject(frame.view, picture, depth_m);
}

// The position in the picture, and the depth.
vec3 project(View view, vec3 position) {
    vec3 local = (position - view.position) * view.world_from_camera;
    vec2 plane = local.xy / (view.orthographic != 0u ? 1.0 : -local.z) - view.center;
    return vec3((0.5 + plane / view.half_extent * vec2(0.5, -0.5)) * vec2(frame.size), -local.z);
}

Ray camera_ray(vec2 picture) {
    vec2 plane = view_plane(picture);
    vec3 local = vec3(frame.view.orthographic != 0u ? vec2(0.0) : plane, -1.0);
    float stretch = length(local);
    return Ray(unproject(picture, 0.0), frame.view.world_from_camera * local / stretch, frame.view.near_clip * stretch,
               frame.view.far_clip > 0.0 ? frame.view.far_clip * stretch : FAR);
}

uint camera_flags() {
    return TRACE_CAMERA | TRACE_PAST_PANES | (scene.lambert != 0u ? TRACE_CLOSEST : TRACE_CULL_BACKS);
}

vec3 towards_camera(vec3 position) {
    vec3 back = frame.view.world_from_camera[2];
    return frame.view.orthographic != 0u ? back : normalize_or(frame.view.position - position, back);
}

// How tall the picture is, in metres, at this point's distance. It does not change as the camera turns.
float view_height_m(vec3 position) {
    return 2.0 * frame.view.half_extent.y *
           (frame.view.orthographic != 0u ? 1.0 : distance(position, frame.view.position));
}

// Added to the coordinates of a cell of this size, it gives ones that stay the same when the origin moves. They wrap.
ivec3 cell_offset(vec3 grid_origin, float size_m) {
    vec3 turns = round(grid_origin / size_m) * exp2(-32.0);
    return ivec3((turns - floor(turns + 0.5)) * exp2(32.0));
}

void count_rays(uint rays) {
    uint sum = subgroupAdd(rays);
    if (subgroupElect()) atomicAdd(ray_count, sum);
}

#endif
