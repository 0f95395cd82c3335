// What `explain` and `audit` share: a shot that is played, then looked into.
#pragma once

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/shot/picture_files.hpp"
#include "cli/shot/shot.hpp"
#include "cli/shot/terminal.hpp"
#include "io/check.hpp"

namespace lambent::cli {

// Names from files need not be UTF-8.
inline std::string json_text(const nlohmann::ordered_json& json) {
    return json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

class Inspection {
public:
    // The user's own --set flags override `defaults`.
    Inspection(const InspectionRequest& request, const std::vector<io::Setting>& defaults)
        : picture_(request.output), shot_(with_defaults(request.shot, defaults)) {}

    lmb::Context& context() { return shot_.renderer().context(); }

    void play() {
        shot_.open(picture_ ? picture_->format() : host::PixelFormat::radiance);
        for (const std::string& note : shot_.stage().notes()) say(note);
        shot_.play();
    }

    // Each adds a frame in the last pose, and waits for it. `hold` goes on with a still, if the shot was one.
    void draw() {
        shot_.renderer().draw(last_camera());
        shot_.renderer().take_stats();
    }
    void hold() {
        if (!shot_.timeline().still()) return draw();
        shot_.renderer().settle(last_camera());
        shot_.renderer().take_stats();
    }

    void write_picture() {
        if (picture_) picture_->write(shot_.renderer().output());
    }

private:
    static ShotDesc with_defaults(ShotDesc desc, const std::vector<io::Setting>& defaults) {
        desc.settings.settings.insert(desc.settings.settings.begin(), defaults.begin(), defaults.end());
        return desc;
    }
    lmb_camera last_camera() { return shot_.stage().pose(shot_.timeline().at(shot_.timeline().frames() - 1)); }

    std::optional<PictureFiles> picture_;
    Shot shot_;
};

}  // namespace lambent::cli
