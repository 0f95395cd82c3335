#pragma once

#include <lambent/inspect.h>

#include <span>
#include <vector>

#include "render/inspect/record.h"

namespace lambent::render {

struct Audit {
    float leak_fraction = 0.0f;
    float miss_fraction = 0.0f;
    std::vector<lmb_finding> findings;  // in the order of lmb_audit_report, without their names
};

// Groups the leaking and missing pixels of a picture `width` wide by instance. A finding's `instance` is a slot.
Audit summarise(std::span<const AuditRecord> pixels, uint width);

}  // namespace lambent::render
