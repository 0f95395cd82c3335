#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "io/check.hpp"

namespace lambent::io {

// The options of a 3D or a 2D context, which must outlive this view of them. Failures are InputErrors.
class Registry {
public:
    template <class Context>
    requires requires(Context& context) { context.option_count(); }
    Registry(Context& context) : Registry(std::shared_ptr<Context>(std::shared_ptr<void>(), &context)) {}

    // The strings last until that option is next set.
    std::function<std::vector<lmb_option_info>()> list;
    std::function<void(const std::string& name, const std::string& value)> set;
    std::function<void(const std::string& name)> apply_preset;
    // The options of a new context of the same kind, which the result owns.
    Registry (*defaults)();

    lmb_option_info find(std::string_view name) const {
        for (const lmb_option_info& option : list()) {
            if (option.name == name) return option;
        }
        refuse("there is no option '{}'", name);
    }

private:
    template <class Context>
    explicit Registry(std::shared_ptr<Context> context)
        : list([context] {
              std::vector<lmb_option_info> all(context->option_count(), lmb::make<lmb_option_info>());
              for (uint32_t index = 0; index < all.size(); ++index)
                  check(*context, context->get_option(index, all[index]));
              return all;
          }),
          set([context](const std::string& name, const std::string& value) {
              check(*context, context->set_option(name.c_str(), value.c_str()));
          }),
          apply_preset([context](const std::string& name) { check(*context, context->apply_preset(name.c_str())); }),
          defaults([] { return Registry(std::make_shared<Context>()); }) {}
};

}  // namespace lambent::io
