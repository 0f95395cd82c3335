#include "shell/console.hpp"

#include <algorithm>

#include "cli/shot/settings.hpp"
#include "cli/shot/terminal.hpp"
#include "io/error.hpp"

namespace lambent::shell {
namespace {

constexpr size_t max_log_lines = 500;

std::string trim(const std::string& text) {
    const size_t first = text.find_first_not_of(' ');
    return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

}  // namespace

Words suggest_files(const std::string& start) {
    const std::filesystem::path folder = std::filesystem::path(start).parent_path();
    Words paths;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, unreadable)) {
        paths.push_back((folder / entry.path().filename()).string() + (entry.is_directory(unreadable) ? "/" : ""));
    }
    return paths;
}

Console::Console(Options& options) : options_(options) {
    add("help", {"[NAME]", "List the commands, or explain one command or option",
                 [this](const std::string& name) { help(name); }, [this](const std::string&) { return names(); }});
    add("clear", {"", "Empty the log", [this](const std::string&) { log_.clear(); }});
    add("preset",
        {"NAME", "Apply " + cli::preset_choices(), [this](const std::string& name) { options_.apply_preset(name); },
         [](const std::string&) { return cli::preset_names; }});
    add("reset", {"", "Give every option its default", [this](const std::string&) { options_.replace({}); }});
}

bool Console::in_family(std::string_view name) const {
    return std::ranges::any_of(families_, [&](const std::string& prefix) { return name.starts_with(prefix); });
}

Console::Parts Console::split(const std::string& line) const {
    const size_t first = std::min(line.find_first_not_of(' '), line.size());
    const bool free_name = in_family(line.substr(first)) && line.find('=') != std::string::npos;
    const size_t end = free_name ? line.rfind('=') : line.find_first_of(" =", first);
    if (end == std::string::npos) return {line.substr(first), end};
    return {trim(line.substr(first, end - first)), std::min(line.find_first_not_of(" =", end), line.size())};
}

void Console::enter(const std::string& line) {
    const std::string entered = trim(line);
    if (!entered.empty() && (history_.empty() || history_.back() != entered)) history_.push_back(entered);
    recalled_ = history_.size();
    if (entered.empty()) return;
    print("> " + entered, Tone::typed);
    run(entered);
}

void Console::run(const std::string& line) {
    const Parts parts = split(line);
    attempt([&] { dispatch(parts.name, line.substr(std::min(parts.argument_at, line.size()))); });
}

bool Console::attempt(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::runtime_error& error) {  // a full disk too is no reason to lose the window
        print(error.what(), Tone::error);
        return false;
    }
}

void Console::dispatch(const std::string& name, const std::string& argument) {
    if (const auto found = commands_.find(name); found != commands_.end()) {
        const Command& command = found->second;
        const bool fits = command.argument.starts_with('[') || command.argument.empty() == argument.empty();
        if (!fits) io::refuse("usage: {} {}", name, command.argument);
        return command.run(argument);
    }
    if (std::ranges::count(names(), name) == 0 && (argument.empty() || !in_family(name))) {
        io::refuse("there is no command or option '{}'; try help, or Tab to complete a name", name);
    }
    if (!argument.empty()) options_.set(name, argument);
    print(fmt::format("{} = {}", name, options_.value(name)));
}

void Console::help(const std::string& name) {
    if (!name.empty() && !commands_.contains(name)) {
        const lmb_option_info option = options_.find(name);
        return print(fmt::format("{} = {} (default {})\n{}", name, option.value, option.default_value, option.help));
    }
    for (const auto& [word, command] : commands_) {
        if (name.empty() || name == word) print(fmt::format("{:<24}{}", word + ' ' + command.argument, command.help));
    }
    if (name.empty()) print(fmt::format("{:<24}Show or set an option", "OPTION [VALUE]"));
}

Words Console::names() const {
    Words words;
    for (const auto& [name, command] : commands_) words.push_back(name);
    for (const lmb_option_info& option : options_.list()) words.emplace_back(option.name);
    return words;
}

Words Console::arguments(const std::string& name, const std::string& start) const {
    if (const auto found = commands_.find(name); found != commands_.end()) {
        return found->second.suggest ? found->second.suggest(start) : Words();
    }
    return std::ranges::count(names(), name) > 0 ? choices_of(options_.find(name)) : Words();
}

Completion Console::complete(const std::string& line) const {
    const Parts parts = split(line);
    const bool in_name = parts.argument_at == std::string::npos;
    const std::string start = in_name ? parts.name : line.substr(parts.argument_at);
    Words words = in_name ? names() : arguments(parts.name, start);
    std::erase_if(words, [&](const std::string& word) { return !word.starts_with(start); });
    if (words.empty()) return {line};

    // What the first and last in order share, they all share.
    std::ranges::sort(words);
    const std::string shared(words.front().begin(), std::ranges::mismatch(words.front(), words.back()).in1);
    return {line + shared.substr(start.size()) + (in_name && words.size() == 1 ? " " : ""), words};
}

std::string Console::recall(int step, const std::string& current) {
    if (recalled_ == history_.size()) draft_ = current;
    recalled_ = std::clamp<ptrdiff_t>(static_cast<ptrdiff_t>(recalled_) + step, 0, std::ssize(history_));
    return recalled_ < history_.size() ? history_[recalled_] : draft_;
}

void Console::print(std::string_view text, Tone tone) {
    for (size_t begin = 0; begin < text.size();) {
        const size_t end = std::min(text.find('\n', begin), text.size());
        log_.push_back({tone, std::string(text.substr(begin, end - begin))});
        cli::say(log_.back().text);
        if (log_.size() > max_log_lines) log_.pop_front();
        ++count_;
        begin = end + 1;
    }
}

}  // namespace lambent::shell
