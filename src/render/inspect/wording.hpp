// A pixel's report in words.
#pragma once

#include <lambent/inspect.h>

#include <string>

#include "render/inspect/record.h"

namespace lambent::render {

// Names come from users' files: control characters must not reach a terminal, nor break a table.
std::string printable(std::string name);

const char* verdict_name(lmb_verdict verdict);

// What is wrong, if anything, and the option that would help.
std::string explain(const lmb_pixel_report& report, const Judgement& judgement);

// Every figure, then the explanation.
std::string tabulate(const lmb_pixel_report& report);

}  // namespace lambent::render
