// A comparison, for people and for programs. docs/command-line.md lists the keys.
#pragma once

#include "compare/comparison.hpp"

namespace lambent::compare {

std::string as_table(const Comparison& comparison);
std::string as_json(const Comparison& comparison);
// One page that needs nothing else: page/index.html, holding that JSON and the pictures.
std::string as_page(const Comparison& comparison);

}  // namespace lambent::compare
