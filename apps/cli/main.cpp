// The grammar of the command line, and the exit status. CLI11 is slow to compile, so only this file includes it.
#include <lambent/lambent.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <functional>
#include <limits>

#include "cli/commands.hpp"
#include "cli/shot/settings.hpp"
#include "cli/shot/terminal.hpp"
#include "cli/shot/timeline.hpp"
#include "cli/shot/values.hpp"
#include "core/nearest.hpp"
#include "io/error.hpp"
#include "io/model.hpp"

namespace lambent::cli {
namespace {

constexpr int exit_failed = 1;
constexpr int exit_bad_input = 2;

using Text = const std::string&;

// Adds flags to one section of a command's help. Each use of a flag goes to `take`, so the last value wins unless
// `take` collects them.
struct Flags {
    CLI::App& command;
    std::string section;

    CLI::Option* add(Text name, Text value, Text help, const std::function<void(Text)>& take) const {
        const CLI::callback_t take_each = [name, take](const CLI::results_t& texts) {
            for (Text text : texts) io::naming(name, [&] { take(text); });
            return true;
        };
        CLI::Option* option = command.add_option(name, take_each, help);
        return option->type_name(value)->group(section)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    }
};

std::string scene_help(Text more = "") {
    return fmt::format("A {} file{}", io::model_formats, more);
}

CLI::Option* add_scene(const Flags& flags, ShotDesc& desc, Text more_help = "") {
    return flags.add("SCENE", "", scene_help(more_help), [&](Text text) { desc.stage.scene.path = text; });
}

void add_settings_flags(CLI::App& command, SettingsDesc& desc, bool flat = false) {
    const Flags flags{command, "Library options, each overriding those above it"};
    flags.add("--preset", "NAME", preset_choices(), [&](Text text) { desc.preset = text; });
    flags.add("--config", "FILE.toml", "Options from a file", [&](Text text) { desc.configs.emplace_back(text); });
    flags.add("--method", "NAME",
              flat ? "holographic (default) or cascades"
                   : "How indirect light is found, such as field (default), reference or none",
              [&](Text text) {
                  desc.settings.push_back({"method", text});
              });
    flags.add("--aov", "NAME",
              flat ? "What is shown: color (default), light, direction, distance or cascade"
                   : "What is shown, such as color (default), direct, indirect, albedo, normal or depth",
              [&](Text text) {
                  desc.settings.push_back({"aov", text});
              });
    flags.add("--set", "NAME=VALUE",
              flat ? "One option; `lambent options --2d` lists them" : "One option; `lambent options` lists them",
              [&](Text text) { desc.settings.push_back(parse_setting(text)); });
}

void add_stage_flags(CLI::App& command, StageDesc& desc) {
    const Flags flags{command, "Scene"};
    flags.add("--camera", "CAMERA", "A camera's name, or EX,EY,EZ:TX,TY,TZ[:FOV] (eye, target, vertical degrees)",
              [&](Text text) { desc.camera = parse_camera(text); });
    flags.add("--sun", "X,Y,Z:R,G,B", "Add a sun: the way its light travels, and its irradiance",
              [&](Text text) { desc.sun = parse_sun(text); });
    flags.add("--sky", "R,G,B|FILE", "Uniform radiance, or an .hdr or .exr panorama",
              [&](Text text) { desc.sky = parse_sky(text); });
    flags.add("--add", "FILE[@X,Y,Z[,YAW]]", "Place another model, turned by YAW degrees about +Y",
              [&](Text text) { desc.added.push_back(parse_model(text)); });
    flags.add("--scene", "NAME|N", "One of the file's scenes, in place of its default; numbers start at 0",
              [&](Text text) { desc.scene_name = text; });
    command.add_flag("--z-up", desc.z_up, "Stand up a scene whose file has +Z up, as most STL files do")
        ->group(flags.section);
    flags.add("--max-decoded", "GIB",
              "The most that a model may decode to (default: a quarter of this machine's memory)",
              [&](Text text) { desc.max_decoded_gib = parse_number(text, 0.001, 1e6); });
    flags.add("--clip", "NAME|N", "Play only this animation clip, in each model that has it; numbers start at 0",
              [&](Text text) { desc.clip = text; });
    flags.add("--expression", "NAME[=WEIGHT],...", "Give each VRM avatar these expressions, such as happy or blink=0.5",
              [&](Text text) {
                  for (const auto& [name, weight] : parse_expressions(text)) desc.expressions[name] = weight;
              });
    flags.add("--pose", "relaxed|rest", "Whether VRM avatars lower their arms (default) or keep their T pose",
              [&](Text text) {
                  if (text != "relaxed" && text != "rest") io::refuse("expected relaxed or rest, not '{}'", text);
                  desc.rest_pose = text == "rest";
              });
}

void add_device_flag(const Flags& flags, std::optional<uint32_t>& device) {
    flags.add("--device", "N", "A number from `lambent devices` (default: the fastest)",
              [&](Text text) { device = parse_count(text, 0, std::numeric_limits<uint32_t>::max()); });
}

// What every command that renders a scene takes.
void add_shot_flags(CLI::App& command, ShotDesc& desc, Text size_help, Text frames_help) {
    const Flags flags{command, "Frames"};
    flags.add("--size", "WxH", size_help, [&](Text text) { desc.size = parse_size(text); });
    flags.add("--frames", "N", frames_help,
              [&](Text text) { desc.timeline.frames = parse_count(text, 1, max_frames); });
    flags.add("--warmup", "N", "Frames in the starting state first; not written, not timed",
              [&](Text text) { desc.timeline.warmup = parse_count(text, 0, max_frames); });
    add_device_flag(flags, desc.device);
    add_stage_flags(command, desc.stage);
    add_settings_flags(command, desc.settings);
}

void add_glide_flags(CLI::App& command, StageDesc& desc) {
    const Flags flags{command, "Motion"};
    flags.add("--camera-end", "CAMERA", "Glide to this camera over the frames",
              [&](Text text) { desc.camera_end = parse_camera(text); });
    flags.add("--sun-end", "X,Y,Z", "Turn the added sun to this direction over the frames",
              [&](Text text) { desc.sun_end = parse_direction(text); });
}

void add_motion_flags(CLI::App& command, ShotDesc& desc) {
    const Flags flags{command, "Motion"};
    flags.add("--time", "T|A:B", "Hold the pose at T seconds, or play from A to B",
              [&](Text text) { desc.timeline.time = parse_time(text); });
    flags.add("--fps", "F", "Frames a second (default 60)",
              [&](Text text) { desc.timeline.fps = parse_number(text, 0.001, 10'000.0); });
    add_glide_flags(command, desc.stage);
}

void add_sequence_flags(CLI::App& command, SequenceDesc& desc) {
    const Flags flags{command, "Part of a sequence"};
    flags.add("--range", "A[:B]", "Write only the frames from A seconds until B, or the end",
              [&](Text text) { desc.range = parse_time(text); });
    flags.add("--part", "K/N", "Write only the Kth of N equal runs of frames, counting from 1",
              [&](Text text) { desc.part = parse_part(text); });
    command.add_flag("--resume", desc.resume, "Keep the frames that are already there, and render the rest")
        ->group(flags.section);
    flags.add("--lead-in", "N", "Frames drawn before the first that is written (default: 3 s, and at least 90)",
              [&](Text text) { desc.lead_in = parse_count(text, 0, max_frames); });
}

void add_json_flag(CLI::App& command, bool& json) {
    command.add_flag_callback(
        "--json", [&] { json = true; }, "Print JSON");
}

void add_render(CLI::App& program, RenderRequest& request) {
    CLI::App& command = *program.add_subcommand("render", "Render a scene to a picture or a sequence");
    const Flags flags{command, "Options"};
    add_scene(flags, request.shot)->required();
    CLI::Option* output =
        flags.add("-o,--output", "FILE", ".png (tone-mapped), .exr or .pfm (linear); %04d writes every frame",
                  [&](Text text) { request.output = text; });
    output->required();
    flags.add("--stats", "FILE.json", "Write GPU times, rays and memory", [&](Text text) { request.stats = text; });
    add_shot_flags(command, request.shot, "Default 1280x720",
                   "Exactly N real-time frames, or samples of the reference (default: a settled still)");
    add_motion_flags(command, request.shot);
    add_sequence_flags(command, request.sequence);
    command.callback([&] { render(request); });
}

void add_view_flags(CLI::App& command, ShotDesc& desc, Text more_scene_help) {
    add_scene({command, "Options"}, desc, more_scene_help);
    Flags{command, "Frames"}.add("--size", "WxH", "Of the window; default 1280x720",
                                 [&](Text text) { desc.size = parse_size(text); });
    add_stage_flags(command, desc.stage);
    add_settings_flags(command, desc.settings);
}

void add_view(CLI::App& program, ShotDesc& desc, const char* const* argv) {
    CLI::App& command = *program.add_subcommand("view", "Explore a scene in a window, and inspect its light");
    add_view_flags(command, desc, "; or drop one on the window");
    add_device_flag({command, "Frames"}, desc.device);
    command.callback([&desc, argv] { view(desc, argv); });
}

Flags add_inspection_flags(CLI::App& command, InspectionRequest& request, Text output_help) {
    Flags flags{command, "Options"};
    add_scene(flags, request.shot)->required();
    flags.add("-o,--output", "FILE.png", output_help, [&](Text text) { request.output = text; });
    add_json_flag(command, request.json);
    add_shot_flags(command, request.shot, "Default 1280x720", "Look after N real-time frames (default: once settled)");
    add_motion_flags(command, request.shot);
    return flags;
}

void add_explain(CLI::App& program, ExplainRequest& request) {
    CLI::App& command = *program.add_subcommand("explain", "Say why a pixel has its light");
    add_inspection_flags(command, request.inspection, "Write the picture with the debugger drawn over it")
        .add("--pixel", "X,Y", "Counted from 0,0 at the top left",
             [&](Text text) { request.pixel = parse_pixel(text); })
        ->required();
    command.get_option("SCENE")->description(scene_help(", or the folder of a 2D scene"));
    command.callback([&] {
        std::error_code ignored;
        std::filesystem::is_directory(request.inspection.shot.stage.scene.path, ignored) ? explain2d(request)
                                                                                         : explain(request);
    });
}

// The scene, and the flags of every section but the command's own.
std::vector<std::string> shot_words(const CLI::App& command) {
    std::vector<std::string> words{command.get_option("SCENE")->results().back()};
    for (const CLI::Option* option : command.get_options()) {
        if (option->get_group() == "Options") continue;
        for (Text value : option->results()) words.push_back(option->get_name() + "=" + value);
    }
    return words;
}

void add_audit(CLI::App& program, AuditRequest& request) {
    CLI::App& command = *program.add_subcommand("audit", "Find every leak and hole in a view");
    add_inspection_flags(command, request.inspection, "Write a map of the verdicts")
        .add("--threshold", "FRACTION", "Fail if more of the pixels than this leak or have no probe",
             [&](Text text) { request.threshold = parse_number(text, 0.0, 1.0); });
    command.callback([&] {
        request.shot_words = shot_words(command);
        audit(request);
    });
}

void add_compare(CLI::App& program, CompareRequest& request) {
    CLI::App& command =
        *program.add_subcommand("compare", "Set every method beside the reference: pictures, error, time");
    const Flags flags{command, "Options"};
    add_scene(flags, request.shot)->required();
    flags.add("-o,--output", "FILE", ".html (one page that needs nothing else) or .json; repeatable",
              [&](Text text) { request.outputs.emplace_back(text); });
    add_json_flag(command, request.json);
    Flags{command, "Frames"}.add("--samples", "N", "Of the reference, for each pixel (default 1024, or 128 on a CPU)",
                                 [&](Text text) { request.samples = parse_count(text, 2, max_frames); });
    add_shot_flags(command, request.shot, "Default 1280x720, or 320x180 on a CPU",
                   "Real-time frames of each method (default 120, or 32 on a CPU)");
    add_motion_flags(command, request.shot);
    command.get_option("--method")->description("Only this real-time method; repeatable (default: all)");
    command.get_option("--aov")->description("What is compared: color (default), direct or indirect");
    command.callback([&] {
        request.shot_words = shot_words(command);
        compare_methods(request);
    });
}

// What every command that takes a 2D scene takes.
void add_shot2d_flags(CLI::App& command, Shot2dDesc& desc) {
    const Flags flags{command, "Scene"};
    flags
        .add("DIR", "", "A folder with emission.png, solid.png and so on", [&](Text text) { desc.files.folder = text; })
        ->group("Options");
    for (const Flag2d& flag : scene_flags(desc)) flags.add(flag.name, flag.value, flag.help, flag.take);
    add_device_flag(Flags{command, "Options"}, desc.device);
    add_settings_flags(command, desc.settings, /*flat=*/true);
}

void add_render2d(CLI::App& program, Render2dRequest& request) {
    CLI::App& command = *program.add_subcommand("render2d", "Light a 2D scene");
    const Flags flags{command, "Options"};
    TimelineDesc& timeline = request.shot.timeline;
    flags
        .add("-o,--output", "FILE", ".png (tone-mapped), .exr or .pfm (linear); %04d writes every frame",
             [&](Text text) { request.output = text; })
        ->required();
    flags.add("--stats", "FILE.json", "Write GPU times and memory", [&](Text text) { request.stats = text; });
    flags.add("--frames", "N", "Exactly N whole solves, each adding a bounce (default: a settled still)",
              [&](Text text) { timeline.frames = parse_count(text, 1, max_frames); });
    flags.add("--warmup", "N", "Solves first; not written, not timed",
              [&](Text text) { timeline.warmup = parse_count(text, 0, max_frames); });
    for (const Flag2d& flag : view_flags(request.shot)) flags.add(flag.name, flag.value, flag.help, flag.take);
    add_shot2d_flags(command, request.shot);
    command.callback([&] { render2d(request); });
}

void add_paint(CLI::App& program, Shot2dDesc& desc, const char* const* argv) {
    CLI::App& command = *program.add_subcommand("paint", "Paint a 2D scene in a window");
    add_shot2d_flags(command, desc);
    command.callback([&desc, argv] { paint(desc, argv); });
}

void add_bench_flags(CLI::App& command, BenchRequest& request) {
    add_scene({command, "Options"}, request.shot, " (default: the courtyard in scenes/)");
    add_json_flag(command, request.json);
    add_shot_flags(command, request.shot, "Default 1920x1080, or 320x180 on a CPU", "Timed frames of each kind");
}

// Returns the commands.
std::vector<CLI::App*> add_feature_benches(CLI::App& parent, bench::FeatureJob& job, ShotDesc& shot,
                                           const char* const* argv) {
    job.on_start = [](Text row) { say("timing " + row); };
    const auto add = [&](Text name, Text help, const std::function<void()>& run) {
        CLI::App& command = *parent.add_subcommand(name, help)->callback(run);
        const Flags flags{command, "Options"};
        flags.add("--only", "WORD", "Only rows whose feature or scale (small, large) holds this; repeatable",
                  [&](Text text) { job.only.push_back(text); });
        add_device_flag(flags, job.device);
        add_json_flag(command, job.json);
        return &command;
    };
    std::vector commands{
        add("api", "Time each kind of edit through the library, and the frame after it", [&] { bench_api(job); }),
        add("commands", "Time each command from its start to its exit", [&] { bench_commands(job); }),
        add("view", "Time the viewer's features, in its window", [&job, &shot, argv] { bench_view(job, shot, argv); }),
        add("paint", "Time the 2D editor's features, in its window", [&job, argv] { bench_paint(job, argv); })};
    add_view_flags(*parent.get_subcommand("view"), shot, " (default: generated ones, small and large)");
    return commands;
}

void add_bench(CLI::App& program, BenchRequest& request, bench::FeatureJob& feature_job, const char* const* argv) {
    CLI::App& command = *program.add_subcommand("bench", "Time each method's frames, or with `rays` the ray tracer");
    CLI::App& rays = *command.add_subcommand("rays", "Time camera, probe and diffuse rays, beside the driver's tracer");
    add_bench_flags(command, request);
    add_bench_flags(rays, request);
    CLI::App& motion =
        *command.add_subcommand("motion", "Time what skinned triangles and moving instances add to a frame");
    add_bench_flags(motion, request);
    add_glide_flags(motion, request.shot.stage);
    CLI::App& load = *command.add_subcommand("load", "Time the way from a file to its first frame");
    add_bench_flags(load, request);
    load.get_option("SCENE")->description("A model (default: generated ones, small and large)");
    load.get_option("--size")->description("Default 320x180");
    for (const char* name : {"--frames", "--warmup"}) load.remove_option(load.get_option(name));
    command.callback([&, others = add_feature_benches(command, feature_job, request.shot, argv)] {
        if (std::ranges::any_of(others, [](const CLI::App* other) { return other->parsed(); })) return;
        request.load = load.parsed();
        request.rays = rays.parsed();
        request.motion = motion.parsed();
        benchmark(request);
    });
}

void add_options(CLI::App& program, OptionsRequest& request) {
    CLI::App& command = *program.add_subcommand("options", "List the library's options: value, range and meaning");
    add_json_flag(command, request.json);
    command.add_flag("--2d", request.flat, "Those of 2D lighting");
    add_settings_flags(command, request.settings);
    command.callback([&] { list_options(request); });
}

// Refuses the first word that a command had no use for, if it is near the name of one of its flags or commands.
void refuse_unknown_word(const CLI::App& command) {
    std::vector<std::string> names;
    for (const CLI::App* inner : command.get_subcommands({})) names.push_back(inner->get_name());
    for (const CLI::Option* option : command.get_options()) {
        for (Text name : option->get_lnames()) names.push_back("--" + name);
    }
    for (Text word : command.remaining()) {
        const std::string name = word.substr(0, word.find('='));
        const std::string hint = suggestion(name, names);
        if (!hint.empty()) io::refuse("'{}' is not known{}; see --help", name, hint);
    }
    for (const CLI::App* inner : command.get_subcommands()) refuse_unknown_word(*inner);
}

void run(int argc, const char* const* argv) {
    CLI::App program("Lambent: real-time global illumination on any Vulkan device", "lambent");
    program.set_version_flag("--version", std::string("lambent ") + lmb_version());
    program.require_subcommand(0, 1);

    RenderRequest render_request;
    Render2dRequest render2d_request;
    BenchRequest bench_request;
    OptionsRequest options_request;
    ShotDesc view_desc;
    add_render(program, render_request);
    add_view(program, view_desc, argv);
    ExplainRequest explain_request;
    add_explain(program, explain_request);
    AuditRequest audit_request;
    add_audit(program, audit_request);
    CompareRequest compare_request;
    add_compare(program, compare_request);
    add_render2d(program, render2d_request);
    Shot2dDesc paint_desc;
    add_paint(program, paint_desc, argv);
    bench::FeatureJob feature_job;
    add_bench(program, bench_request, feature_job, argv);
    add_options(program, options_request);
    program.add_subcommand("devices", "List the Vulkan devices")->callback(list_devices);

    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& request_for_help) {
        program.exit(request_for_help);
        return;
    } catch (const CLI::ParseError& error) {
        refuse_unknown_word(program);
        io::refuse("{}; see --help", error.what());
    }
    if (program.get_subcommands().empty()) io::refuse("a command is required, such as render; see --help");
}

}  // namespace
}  // namespace lambent::cli

int main(int argc, char** argv) {
    using namespace lambent;
    try {
        cli::run(argc, argv);
        if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
        return 0;
    } catch (const io::InputError& error) {
        cli::say(error.what());
        return cli::exit_bad_input;
    } catch (const std::bad_alloc&) {
        cli::say("out of memory");
    } catch (const std::exception& error) {
        cli::say(error.what());
    }
    return cli::exit_failed;
}
