// For tests that every real-time method must pass.
#pragma once

#include <glm/gtc/type_ptr.hpp>

#include "rig.hpp"

namespace lambent::test {

#define FOR_METHODS(suite, ...)                                            \
    INSTANTIATE_TEST_SUITE_P(Methods, suite, testing::Values(__VA_ARGS__), \
                             [](const auto& method) { return method.param; })
#define FOR_REAL_TIME_METHODS(suite) FOR_METHODS(suite, "field", "screen", "surfels", "path")

// Gives every method this many rays a frame.
inline Rig& with_rays(Rig& rig, int rays) {
    for (const char* option : {"field.rays", "screen.rays", "surfels.rays", "path.cache_rays"})
        rig.set(option, std::to_string(rays));
    return rig;
}

struct Inspected {
    Picture picture;
    lmb_pixel_report report;
};

inline Inspected inspect(Rig& rig, const lmb_camera& camera, ivec2 pixel, int frames = 1) {
    rig.check(rig.context().inspect_pixel(pixel.x, pixel.y));
    Inspected result{rig.draw(camera, frames), lmb::make<lmb_pixel_report>()};
    rig.renderer.take_stats();
    EXPECT_TRUE(rig.context().get_pixel_report(result.report));
    return result;
}

inline lmb_audit_report audit(Rig& rig, const lmb_camera& camera) {
    rig.check(rig.set("aov", "audit").context().request_audit());
    rig.draw(camera);
    rig.renderer.take_stats();
    auto report = lmb::make<lmb_audit_report>();
    EXPECT_TRUE(rig.context().get_audit_report(report));
    rig.set("aov", "color");
    return report;
}

}  // namespace lambent::test
