// A Lambent context tied to a device: the whole embedding contract, for a host with no window.
//
//     Renderer renderer;
//     ...                                           // options and scene, through renderer.context()
//     renderer.attach(std::make_shared<Device>());
//     renderer.resize({640, 360});
//     renderer.settle(camera);
//     std::vector<float> rgba = renderer.output().read_radiance();
#pragma once

#include "host/client.hpp"

namespace lambent::host {

class Renderer : public Client<lmb::Context> {
public:
    static constexpr float default_delta_s = 1.0f / 60.0f;

    // In place of `attach`: becomes a view of the scene that `other` has.
    void share(Renderer& other);
    // Submits one real-time frame, without waiting for it.
    void draw(const lmb_camera& camera, float delta_s = default_delta_s);
    // Submits frames until the picture has settled, reporting from 0 to 1 after each.
    void settle(const lmb_camera& camera, const std::function<void(float)>& on_progress = {});
    // Submits a batch of rays, whose `struct_size` and `commands` are filled in here.
    void trace(lmb_ray_batch batch);

private:
    void submit_frame(const lmb_camera& camera, float delta_s, bool still);
};

}  // namespace lambent::host
