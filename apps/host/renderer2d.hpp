// A 2D context tied to a device, for a host with no window. It is used like Renderer.
#pragma once

#include <lambent/lambent2d.hpp>

#include "host/client.hpp"

namespace lambent::host {

class Renderer2d : public Client<lmb::Context2d> {
public:
    // Light between perfectly white walls never settles, so a still stops here.
    static constexpr uint32_t max_bounces = 400;

    // Submits one solve, without waiting for it. `struct_size`, `commands` and a missing `output` are filled in.
    void draw(lmb2d_frame frame = {}) {
        frame.struct_size = sizeof(lmb2d_frame);
        if (output_ && !frame.output.image) frame.output = output_->target();
        submit([&](VkCommandBuffer commands) {
            frame.commands = commands;
            return context_.record_frame(frame);
        });
    }

    // Draws until another bounce would change nothing, and returns whether that came about.
    bool settle(lmb2d_frame frame = {}) {
        frame.still = 1;
        for (uint32_t bounce = 0; bounce < max_bounces; ++bounce) {
            draw(frame);
            finish();
            if (context_.settled()) return true;
        }
        return false;
    }
};

}  // namespace lambent::host
