// Widgets generated from the option registry.
#pragma once

#include <functional>

#include "shell/options.hpp"

namespace lambent::shell {

// One row: a checkbox, slider or list, with the option's help as its tooltip. A right click restores the default.
void option_row(Options& options, std::string_view name, std::string_view caption);
// A row that applies a preset.
void preset_row(Options& options);

// Every option, grouped by the first part of its name, under a search field.
class OptionPanel {
public:
    using Filter = std::function<bool(std::string_view name)>;

    // Draws into the current window, leaving out what `wanted` refuses.
    void draw(Options& options, const Filter& wanted = {});

private:
    std::string search_;
};

}  // namespace lambent::shell
