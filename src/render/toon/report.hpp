#pragma once

#include <lambent/toon.h>

#include <string>
#include <vector>

#include "render/toon/params.h"
#include "scene/scene.hpp"

namespace lambent::render {

// An lmb_toon_report with the memory that it points to.
class ToonReport {
public:
    ToonReport(const ToonRecord& record, const scene::Scene& scene);
    ToonReport(const ToonReport&) = delete;
    ToonReport& operator=(const ToonReport&) = delete;

    const lmb_toon_report& view() const { return report_; }
    // As lines of text, for a fixed-width font.
    std::string table() const;

private:
    std::string name_;
    std::vector<lmb_toon_light_report> lights_;
    lmb_toon_report report_;
};

const char* toon_light_name(lmb_toon_light_kind kind);

}  // namespace lambent::render
