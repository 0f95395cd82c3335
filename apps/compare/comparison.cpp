#include "compare/comparison.hpp"

#include <algorithm>
#include <cmath>

#include "cli/shot/shot.hpp"
#include "cli/shot/terminal.hpp"
#include "io/registry.hpp"

namespace lambent::compare {
namespace {

struct Effort {
    VkExtent2D size;
    uint32_t frames;
    uint32_t samples;
};
constexpr Effort gpu_effort{cli::default_size, 120, 1024};
constexpr Effort cpu_effort{{320, 180}, 32, 128};

std::vector<std::string> methods_named(const cli::SettingsDesc& settings, lmb::Context& context) {
    std::vector<std::string> methods = bench::real_time_methods(context);
    const auto is_left_out = [&](const std::string& method) {
        return std::ranges::count(settings.settings, io::Setting{"method", method}) == 0;
    };
    if (!std::ranges::all_of(methods, is_left_out)) std::erase_if(methods, is_left_out);
    return methods;
}

// The stops that automatic exposure would give the picture: see render/meter.comp.
double metered_stops(const io::Image& picture) {
    double roots = 0.0;
    double lit = 0.0;
    for (size_t i = 0; i < picture.rgb.size(); i += 3) {
        const double luminance = 0.2126 * picture.rgb[i] + 0.7152 * picture.rgb[i + 1] + 0.0722 * picture.rgb[i + 2];
        if (luminance <= 0.0) continue;
        roots += std::sqrt(std::sqrt(luminance));
        ++lit;
    }
    return lit > 0.0 ? std::log2(0.18 / std::pow(roots / lit, 4.0)) : 0.0;
}

class Run {
public:
    Run(const cli::ShotDesc& desc, std::optional<uint32_t> samples) : shot_(desc), options_(renderer().context()) {
        const std::string aov = options_.find("aov").value;
        if (aov != "color" && aov != "direct" && aov != "indirect") {
            io::refuse("--aov: only color, direct and indirect can be compared, not {}", aov);
        }
        for (const std::string& note : shot_.stage().notes()) cli::say(note);
        renderer().attach(std::make_shared<host::Device>(host::DeviceDesc{.index = desc.device}));
        const host::PhysicalDevice& device = renderer().device().physical();
        const Effort& effort = device.is_cpu() ? cpu_effort : gpu_effort;

        cli::TimelineDesc frames = desc.timeline;
        if (shot_.timeline().still()) frames.frames = effort.frames;
        timeline_ = cli::Timeline(frames);
        moves_ = desc.timeline.time.end_s || desc.stage.camera_end || desc.stage.sun_end;
        comparison_ = {
            .scene = desc.stage.scene.path.filename().string(),
            .notes = shot_.stage().notes(),
            .session = {device.name(), desc.size.value_or(effort.size), timeline_.warmup(), timeline_.frames()},
            .samples = samples.value_or(effort.samples)};
        for (const io::PlacedModel& model : shot_.stage().models()) models_.push_back(&model);
        cli::say(fmt::format("comparing {} frames with {} samples a pixel, at {}x{} on {}", timeline_.frames(),
                             comparison_.samples, size().width, size().height, device.name()));
    }

    Comparison run(const cli::SettingsDesc& settings) && {
        renderer().resize(size());
        trace_reference();
        for (const std::string& name : methods_named(settings, renderer().context())) {
            const MethodResult& method = comparison_.methods.emplace_back(try_method(name));
            const std::optional<bench::Score>& score = method.result.score;
            cli::say(fmt::format("{}: {:.2f} ms a frame{}", name, method.stats.frame_ms,
                                 score ? fmt::format(", error {:.2f}%", 100.0 * score->error) : ""));
        }
        return std::move(comparison_);
    }

private:
    host::Renderer& renderer() { return shot_.renderer(); }
    VkExtent2D size() const { return comparison_.session.size; }
    lmb_camera last_pose() { return shot_.stage().pose(timeline_.at(timeline_.frames() - 1)); }
    io::Image read() { return io::Image::from_rgba(size().width, size().height, renderer().output().read_radiance()); }

    // If the halves of the samples give a and b, the noise of their mean m is distributed as (a - b) / 2 = a - m.
    void trace_reference() {
        options_.set("method", "reference");
        const lmb_camera camera = last_pose();
        io::Image first_half;
        {
            cli::ProgressBar bar("reference");
            for (uint32_t sample = 1; sample <= comparison_.samples; ++sample) {
                renderer().draw(camera);
                if (sample == comparison_.samples / 2) first_half = read();
                bar.show(static_cast<float>(sample) / static_cast<float>(comparison_.samples));
            }
        }
        truth_ = read();
        hold_exposure();
        io::Image8 shown = show(camera);
        const bool culls = std::string_view(options_.find("material.lambert").value) == "false";
        comparison_.regions = find_regions(renderer(), models_, camera, size(), culls);
        Result& reference = comparison_.reference = judge(first_half, std::move(shown));
        reference.brightest = std::ranges::max(truth_.rgb);
        cli::say(reference.score ? fmt::format("reference: noise {:.2f}%", 100.0 * reference.score->error)
                                 : "reference: black");
    }

    // Exposed by itself, a picture that is too dark would look right.
    void hold_exposure() {
        if (std::string_view(options_.find("exposure.auto").value) == "false") return;
        const lmb_option_info stops = options_.find("exposure.stops");
        const double held = std::clamp(std::stod(stops.value) + metered_stops(truth_), stops.min, stops.max);
        options_.set("exposure.stops", fmt::format("{}", held));
        options_.set("exposure.auto", "false");
    }

    MethodResult try_method(const std::string& name) {
        options_.set("method", name);
        cli::ProgressBar bar(name);
        bench::Job job{.renderer = renderer(), .models = models_, .on_progress = [&](float done) { bar.show(done); }};
        // The lamp is switched in a scene at rest.
        const bench::Session rest{.size = size(), .warmup = moves_ ? 60u : 0u, .frames = timeline_.frames()};
        bench::Progress progress(job, timeline_.warmup() + rest.frames + rest.warmup + bench::dynamics_frames(rest));
        const auto draw = [&](const cli::Moment& moment) {
            renderer().draw(shot_.stage().pose(moment), static_cast<float>(timeline_.step_s()));
            progress.advance(1);
        };
        for (uint32_t frame = 0; frame < timeline_.warmup(); ++frame) draw(timeline_.start());
        for (uint32_t frame = 0; frame < timeline_.frames(); ++frame) {
            // The first frames compile kernels and fill caches.
            if (frame == timeline_.frames() / 2) renderer().take_stats();
            draw(timeline_.at(frame));
        }
        MethodResult method{.name = name, .stats = host::summarize(renderer().take_stats())};
        job.camera = last_pose();
        const io::Image picture = read();
        method.result = judge(picture, show(job.camera));
        method.dynamics = bench::measure_dynamics(job, rest, progress);
        return method;
    }

    // One more frame, through the library's own tone mapping.
    io::Image8 show(const lmb_camera& camera) {
        renderer().resize(size(), host::PixelFormat::display);
        renderer().draw(camera);
        io::Image8 shown{size().width, size().height, renderer().output().read_display()};
        renderer().resize(size());
        return shown;
    }

    Result judge(const io::Image& picture, io::Image8 shown) const {
        Result result{std::move(shown), bench::score(picture, truth_), {}, std::ranges::max(picture.rgb)};
        for (size_t material = 0; material < comparison_.regions.materials.size(); ++material) {
            result.by_material.push_back(
                bench::score(picture, truth_, bench::score_block, comparison_.regions.mask(material)));
        }
        return result;
    }

    cli::Shot shot_;
    io::Registry options_;
    cli::Timeline timeline_ = shot_.timeline();
    bool moves_ = false;
    std::vector<const io::PlacedModel*> models_;
    io::Image truth_;
    Comparison comparison_;
};

}  // namespace

Comparison run_comparison(const cli::ShotDesc& desc, std::optional<uint32_t> samples) {
    return Run(desc, samples).run(desc.settings);
}

}  // namespace lambent::compare
