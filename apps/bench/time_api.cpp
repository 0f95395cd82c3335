#include <glm/gtc/type_ptr.hpp>

#include "bench/features.hpp"
#include "bench/tools.hpp"
#include "host/renderer2d.hpp"
#include "io/file.hpp"
#include "io/registry.hpp"

namespace lambent::bench {
namespace {

// Each is given the number of its turn, so that it can differ from the last.
using Edit = std::function<void(float turn)>;

// Medians, after a turn that compiles what the edit needs.
FeatureTable::Figures time_turns(auto& renderer, const Edit& edit, const std::function<void()>& draw) {
    const int turns = renderer.device().physical().is_cpu() ? 1 : 7;
    std::array<std::vector<double>, 3> times;
    for (int turn = 0; turn <= turns; ++turn) {
        Stopwatch watch;
        edit(static_cast<float>(turn + 1));
        const double calls_ms = watch.lap_ms();
        draw();
        const double record_ms = watch.lap_ms();
        const double device_ms = host::summarize(renderer.take_stats()).frame_ms;
        if (turn == 0) continue;
        times[0].push_back(calls_ms);
        times[1].push_back(record_ms);
        times[2].push_back(device_ms);
    }
    return {host::quantile(times[0], 0.5), host::quantile(times[1], 0.5), host::quantile(times[2], 0.5)};
}

io::Model load_crowd(const Crowd& crowd) {
    const TemporaryFolder folder;
    io::write_text_file(folder / "crowd.glb", crowd_glb(crowd));
    return io::load_model(folder / "crowd.glb");
}

struct World {
    World(const Scale& scale, const std::shared_ptr<const host::Device>& device)
        : crowd(context, load_crowd(scale.crowd)), texels(size_t{4} * scale.side * scale.side, 200) {
        renderer.attach(device);
        renderer.resize(scale.size(*device), host::PixelFormat::display);
    }

    void set(const char* option, const std::string& value) { check(context.set_option(option, value.c_str())); }
    void check(lmb_result result) const { io::check(context, result); }

    // The crowd's ground is its first mesh, and its rock the second.
    void add_mesh(size_t mesh, float height_m) {
        const io::MeshPart& shape = crowd.model().meshes.at(mesh).parts.at(0);
        const lmb_mesh_part part{.struct_size = sizeof(lmb_mesh_part),
                                 .material = crowd.materials().at(0),
                                 .vertex_count = static_cast<uint32_t>(shape.positions.size()),
                                 .triangle_count = static_cast<uint32_t>(shape.indices.size() / 3),
                                 .indices = shape.indices.data(),
                                 .positions = glm::value_ptr(shape.positions[0])};
        check(context.add_mesh(nullptr, {&part, 1}, last_mesh));
        add_instance(height_m);
    }
    void add_instance(float height_m) {
        const glm::dmat4 place = io::placement({0.0, height_m, 0.0}, 0.0);
        lmb_instance instance = 0;
        check(context.add_instance(last_mesh, lmb::Matrix(glm::value_ptr(place), 16), instance));
    }

    host::Renderer renderer;
    lmb::Context& context = renderer.context();
    int usual_rays = std::stoi(io::Registry(context).find("field.rays").value);
    io::PlacedModel crowd;
    lmb_camera camera = crowd.camera().value();
    std::vector<uint8_t> texels;
    lmb_mesh last_mesh = 0;
};

void time_3d(FeatureTable& table, const Scale& scale, const std::shared_ptr<const host::Device>& device) {
    std::optional<World> made;
    const auto feature = [&](const char* name, const std::function<void(World&, float)>& edit) {
        table.measure(name, scale, [&] {
            World& world = made ? *made : made.emplace(scale, device);
            return time_turns(
                world.renderer, [&](float turn) { edit(world, turn); }, [&] { world.renderer.draw(world.camera); });
        });
    };
    const auto side = static_cast<uint32_t>(scale.side);
    const std::vector<float> panorama(size_t{6} * side * side, 0.5f);

    feature("no change", [](World&, float) {});
    feature("move the camera", [](World& world, float) { world.camera.world_from_camera[12] += 0.1; });
    feature("set the exposure", [](World& world, float turn) { world.set("exposure.stops", std::to_string(turn)); });
    feature("set a lighting option", [](World& world, float turn) {
        world.set("field.rays", std::to_string(world.usual_rays + static_cast<int>(turn)));
    });
    if (made) made->set("field.rays", std::to_string(made->usual_rays));
    feature("resize", [&](World& world, float turn) {
        const VkExtent2D size = scale.size(*device);
        world.renderer.resize({size.width - static_cast<uint32_t>(turn) % 2, size.height}, host::PixelFormat::display);
    });
    feature("inspect a pixel", [](World& world, float turn) {
        world.check(world.context.inspect_pixel(80 + static_cast<int32_t>(turn), 60));
    });
    if (made) made->check(made->context.inspect_pixel(-1, -1));
    feature("audit", [](World& world, float) {
        world.set("aov", "audit");
        world.check(world.context.request_audit());
    });
    if (made) made->set("aov", "color");

    feature("move a light", [](World& world, float turn) { world.crowd.set_light_offset(0, {turn, 0.0, 0.0}); });
    feature("add a light", [](World& world, float turn) {
        lmb_light light = 0;
        world.check(world.context.add_light(
            {.struct_size = sizeof(lmb_light_desc), .position = {turn, 2.0, turn}, .intensity = {1.0f, 1.0f, 1.0f}},
            light));
    });
    feature("set a material", [](World& world, float turn) {
        lmb_material_desc material = world.crowd.model().materials.at(0).desc;
        material.base_color[0] = 1.0f / turn;
        world.crowd.set_material(0, material);
    });
    feature("move an instance", [](World& world, float turn) { world.crowd.set_instance_offset(1, {turn, 0.0, 0.0}); });
    feature("remove an instance", [](World& world, float turn) {
        world.check(world.context.remove_instance(world.crowd.instances().at(1 + static_cast<size_t>(turn))));
    });
    feature("add a rock's mesh", [](World& world, float turn) { world.add_mesh(1, turn); });
    feature("add an instance", [](World& world, float turn) {
        world.last_mesh != 0 ? world.add_instance(-turn) : world.add_mesh(1, turn);
    });
    feature("add a texture", [&](World& world, float) {
        lmb_texture texture = 0;
        world.check(world.context.add_texture({sizeof(lmb_texture_desc), side, side, world.texels.data(), 1}, texture));
    });
    feature("set a panorama", [&](World& world, float turn) {
        world.check(world.context.set_sky({sizeof(lmb_sky_desc), {turn, turn, turn}, 2 * side, side, panorama.data()}));
    });
}

void time_2d(FeatureTable& table, const Scale& scale, const std::shared_ptr<const host::Device>& device) {
    io::Scene2d scene = scale.scene2d();
    host::Renderer2d renderer;
    lmb::Context2d& context = renderer.context();
    const auto feature = [&](const char* name, const Edit& edit, const lmb2d_frame& frame = {}) {
        table.measure(name, scale, [&] {
            if (!renderer.attached()) {
                io::send_scene(context, scene);
                renderer.attach(device);
                const auto side = static_cast<uint32_t>(scale.side);
                renderer.resize({side, side}, host::PixelFormat::display);
            }
            return time_turns(renderer, edit, [&] { renderer.draw(frame); });
        });
    };
    feature("2D: no change", [](float) {});
    feature("2D: a settled still",
            [&](float turn) {
                if (turn == 1.0f) renderer.settle();
            },
            {.still = 1});
    feature("2D: move a lamp", [&](float) {
        scene.lighting.lamps[0].position[0] += 1.0f;
        io::send_lighting(context, scene.lighting);
    });
    feature("2D: set 16x16 pixels", [&](float) { io::send_pixels(context, scene, {0, 0}, {16, 16}); });
    feature("2D: set every pixel", [&](float) { io::send_pixels(context, scene, {0, 0}, scene.size); });
    feature("2D: explain a pixel", [](float) {}, {.explain = 1, .explain_pixel = {80, 60}});
}

}  // namespace

std::string time_api(const FeatureJob& job) {
    const auto device = std::make_shared<const host::Device>(host::DeviceDesc{.index = job.device});
    FeatureTable table(job, {"calls_ms", "record_ms", "device_ms"});
    for (const Scale& scale : scales) time_3d(table, scale, device);
    for (const Scale& scale : scales) time_2d(table, scale, device);
    return table.report(device->physical().name());
}

}  // namespace lambent::bench
