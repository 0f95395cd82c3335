#include "view/render_command.hpp"

#include <fmt/core.h>

#include "cli/shot/terminal.hpp"
#include "cli/shot/values.hpp"

namespace lambent::view {

std::string render_command(cli::StageDesc stage, const std::vector<io::Setting>& settings, VkExtent2D size,
                           double time_s) {
    using std::filesystem::absolute;
    std::string command = "lambent render " + cli::shell_word(absolute(stage.scene.path).string());
    // Joined by "=", a value may begin with a minus.
    const auto flag = [&](const char* name, const std::string& value) {
        command += fmt::format(" --{}={}", name, cli::shell_word(value));
    };

    flag("size", fmt::format("{}x{}", size.width, size.height));
    if (stage.camera) {
        const auto* view = std::get_if<cli::LookAt>(&*stage.camera);
        const std::string camera = view != nullptr ? cli::spell(*view) : std::get<std::string>(*stage.camera);
        if (!camera.empty()) flag("camera", camera);
    }
    if (stage.sun) flag("sun", cli::spell(*stage.sun));
    if (stage.sky) {
        if (auto* panorama = std::get_if<std::filesystem::path>(&*stage.sky)) *panorama = absolute(*panorama);
        flag("sky", cli::spell(*stage.sky));
    }
    for (cli::ModelDesc& model : stage.added) {
        model.path = absolute(model.path);
        flag("add", cli::spell(model));
    }
    if (stage.z_up) command += " --z-up";
    if (stage.scene_name) flag("scene", *stage.scene_name);
    if (stage.max_decoded_gib) flag("max-decoded", fmt::format("{:g}", *stage.max_decoded_gib));
    if (stage.clip) flag("clip", *stage.clip);
    if (!stage.expressions.empty()) flag("expression", cli::spell(stage.expressions));
    if (stage.rest_pose) flag("pose", "rest");
    if (time_s != 0.0) flag("time", fmt::format("{:g}", time_s));
    for (const auto& [name, value] : settings) flag("set", fmt::format("{}={}", name, value));
    return command + " -o view.png";
}

}  // namespace lambent::view
