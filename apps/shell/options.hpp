// A context's option registry, as panels, the console and settings files use it. Failures are io::InputErrors.
#pragma once

#include "io/config.hpp"
#include "io/registry.hpp"

namespace lambent::shell {

// What a choice or a boolean can be set to; nothing for a number.
std::vector<std::string> choices_of(const lmb_option_info& option);

class Options {
public:
    // The context must outlive its use here.
    explicit Options(io::Registry registry) : registry_(std::move(registry)) {}

    // The strings last until that option is next set.
    std::vector<lmb_option_info> list() const { return registry_.list(); }
    lmb_option_info find(std::string_view name) const { return registry_.find(name); }
    std::string value(std::string_view name) const { return find(name).value; }
    // Those that differ from their defaults.
    std::vector<io::Setting> changed() const;
    // Grows whenever an option is set through this object.
    uint64_t revision() const { return revision_; }
    // Likewise, but not for those that leave the lighting as it is.
    uint64_t lighting_revision() const { return lighting_revision_; }

    void set(const std::string& name, const std::string& value);
    void apply_preset(const std::string& name);
    // Whether applying the preset would change nothing.
    bool matches_preset(const std::string& name) const;
    // Makes `settings` the only ones that differ from their defaults. If any is refused, nothing changes.
    void replace(const std::vector<io::Setting>& settings);

    // As the TOML that --config reads.
    void save(const std::filesystem::path& path) const { io::write_config(path, changed()); }
    void load(const std::filesystem::path& path);

private:
    io::Registry registry_;
    uint64_t revision_ = 0;
    uint64_t lighting_revision_ = 0;
};

}  // namespace lambent::shell
