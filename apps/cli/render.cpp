#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/shot/interruption.hpp"
#include "cli/shot/picture_files.hpp"
#include "cli/shot/shot.hpp"
#include "cli/shot/terminal.hpp"
#include "io/error.hpp"
#include "io/file.hpp"

namespace lambent::cli {
namespace {

// The extension keeps a slip of the hand from replacing a model or a picture.
void check_stats_output(const std::filesystem::path& path) {
    if (io::extension_of(path) != ".json") io::refuse("--stats: {}: the name must end in .json", path.string());
    io::check_writable(path);
}

std::string stats_json(const host::StatsSummary& stats, const std::string& device) {
    auto passes = nlohmann::ordered_json::object();
    for (const host::PassTime& pass : stats.passes) passes[pass.name] = pass.milliseconds;
    const nlohmann::ordered_json json{{"device", device},
                                      {"frames", stats.frames},
                                      {"frame_ms", stats.frame_ms},
                                      {"frame_ms_median", stats.frame_ms_median},
                                      {"frame_ms_p99", stats.frame_ms_p99},
                                      {"gi_ms", stats.gi_ms},
                                      {"passes", passes},
                                      {"rays_per_frame", stats.rays_per_frame},
                                      {"gpu_memory_mib", stats.gpu_memory_mib},
                                      {"gi_memory_mib", stats.gi_memory_mib},
                                      {"cache_load", stats.cache_load},
                                      {"pool_load", stats.pool_load}};
    return json.dump(2) + "\n";
}

}  // namespace

void render(const RenderRequest& request) {
    PictureFiles pictures(request.output);
    if (request.sequence.partial() && !pictures.numbered()) {
        io::refuse("--range, --part and --resume need a file for each frame: put %04d in the output's name");
    }
    if (request.stats) check_stats_output(*request.stats);
    Shot shot(request.shot);
    std::vector<bool> wanted = frames_asked_for(shot.timeline(), request.sequence);
    if (request.sequence.resume) clear_finished(wanted, pictures, shot.size());
    if (std::ranges::count(wanted, true) == 0) return say("there is no frame left to render");
    shot.open(pictures.format());
    for (const std::string& note : shot.stage().notes()) say(note);

    const Interruption interruption(
        pictures.numbered() ? "\nlambent: interrupted; the finished frames are kept, and --resume renders the rest\n"
                            : "");
    const auto write = [&](uint32_t frame) {
        const bool last = frame + 1 == shot.timeline().frames();
        if (pictures.numbered() ? wanted[frame] : last) pictures.add(shot.renderer().output(), frame);
    };
    const host::StatsSummary stats = shot.play(write, frames_to_draw(wanted, shot.timeline(), request.sequence));
    pictures.finish();
    if (request.stats) {
        io::write_text_file(*request.stats, stats_json(stats, shot.renderer().device().physical().name()));
    }
}

void render2d(const Render2dRequest& request) {
    PictureFiles pictures(request.output);
    if (request.stats) check_stats_output(*request.stats);
    Shot2d shot(request.shot);

    const host::StatsSummary stats = shot.play(pictures.format(), {}, [&](uint32_t frame, bool last) {
        if (last || pictures.numbered()) pictures.add(shot.renderer().output(), frame);
    });
    pictures.finish();
    if (request.stats) {
        io::write_text_file(*request.stats, stats_json(stats, shot.renderer().device().physical().name()));
    }
}

}  // namespace lambent::cli
