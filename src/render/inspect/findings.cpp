#include "render/inspect/findings.hpp"

#include <algorithm>
#include <map>

namespace lambent::render {

Audit summarise(std::span<const AuditRecord> pixels, uint width) {
    struct Group {
        size_t count = 0;
        size_t worst = 0;
        double light = 0.0;
    };
    std::map<std::pair<uint, uint>, Group> groups;
    for (size_t i = 0; i < pixels.size(); ++i) {
        const AuditRecord& pixel = pixels[i];
        if (pixel.verdict != VERDICT_LEAK && pixel.verdict != VERDICT_HOLE) continue;
        Group& group = groups[{pixel.verdict, pixel.instance}];
        group.light += pixel.amount;
        if (group.count++ == 0 || pixel.amount > pixels[group.worst].amount) group.worst = i;
    }
    Audit audit;
    for (const auto& [key, group] : groups) {
        const auto fraction = static_cast<float>(group.count) / static_cast<float>(pixels.size());
        (key.first == VERDICT_LEAK ? audit.leak_fraction : audit.miss_fraction) += fraction;
        audit.findings.push_back({.verdict = static_cast<lmb_verdict>(key.first),
                                  .instance = key.second,
                                  .fraction = fraction,
                                  .x = static_cast<uint>(group.worst % width),
                                  .y = static_cast<uint>(group.worst / width)});
    }
    std::ranges::stable_sort(audit.findings, std::greater(), [&](const lmb_finding& finding) {
        return std::pair(groups.at({finding.verdict, finding.instance}).light, finding.fraction);
    });
    return audit;
}

}  // namespace lambent::render
