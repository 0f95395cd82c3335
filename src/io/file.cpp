#include "io/file.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>

#include "io/error.hpp"

namespace lambent::io {
namespace {

namespace fs = std::filesystem;

struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

[[noreturn]] void refuse_errno(std::string_view action) {
    refuse("cannot {} it: {}", action, std::generic_category().message(errno));
}

File open(const fs::path& path, const char* mode, std::string_view action) {
    File file(std::fopen(path.string().c_str(), mode));
    if (!file) refuse_errno(action);
    return file;
}

// Refuses anything that exists and is not a regular file.
bool regular_file_exists(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) return false;
    if (error) refuse("{}", error.message());
    if (fs::is_directory(status)) refuse("it is a folder, not a file");
    if (!fs::is_regular_file(status)) refuse("it is not a regular file");
    return true;
}

// A new file beside the target, which either takes the target's place or is removed.
class Replacement {
public:
    explicit Replacement(const fs::path& path) : target_(path) {
        if (regular_file_exists(path)) {
            target_ = fs::canonical(path);  // a link keeps pointing at its file
            open(target_, "ab", "write");   // renaming would ignore the file's own permissions
        }
        if (!target_.has_filename()) refuse("it does not name a file");
        const fs::path folder = target_.has_parent_path() ? target_.parent_path() : ".";
        std::error_code ignored;
        if (!fs::is_directory(folder, ignored)) refuse("cannot write it: there is no folder {}", folder.string());
        temporary_ = folder / fmt::format(".lambent-{:08x}.tmp", std::random_device()());
        file_ = open(temporary_, "wbx", "write");
    }
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement() {
        file_.reset();
        std::error_code ignored;
        fs::remove(temporary_, ignored);
    }

    void commit(std::span<const uint8_t> bytes) {
        if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file_.get()) != 1) refuse_errno("write");
        if (std::fclose(file_.release()) != 0) refuse_errno("write");
        std::error_code error;
        fs::rename(temporary_, target_, error);
        if (error) refuse("cannot write it: {}", error.message());
    }

private:
    fs::path target_;
    fs::path temporary_;
    File file_;
};

}  // namespace

std::string_view as_utf8(std::span<const uint8_t> bytes) {
    const std::string_view text = as_text(bytes);
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) refuse("it is saved as UTF-16; save it as UTF-8");
    return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

std::string lower_case(std::string text) {
    for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return text;
}

std::string extension_of(const fs::path& path) {
    return lower_case(path.extension().string());
}

Bytes read_file(const fs::path& path, uint64_t at_most) {
    return naming(path.string(), [&] {
        if (!regular_file_exists(path)) refuse("no such file");
        const File file = open(path, "rb", "read");
        const uint64_t size = std::min<uint64_t>(fs::file_size(path), at_most);
        if (size > max_file_bytes) refuse("it has {} bytes, and the limit is {}", size, max_file_bytes);
        Bytes bytes(size);
        if (size > 0) bytes.resize(std::fread(bytes.data(), 1, size, file.get()));
        if (std::ferror(file.get()) != 0) refuse_errno("read");
        return bytes;
    });
}

void check_writable(const fs::path& path) {
    naming(path.string(), [&] { const Replacement trial(path); });
}

void write_file(const fs::path& path, std::span<const uint8_t> bytes) {
    naming(path.string(), [&] { Replacement(path).commit(bytes); });
}

void write_text_file(const fs::path& path, std::string_view text) {
    write_file(path, as_bytes(text));
}

}  // namespace lambent::io
