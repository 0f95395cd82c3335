#include "render/overlay/overlay.hpp"

#include <stb/stb_easy_font.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <string>

namespace lambent::render {
namespace {

// stb_easy_font's rectangles for one character, as bits centred in the glyph.
uvec3 rasterise(char character) {
    struct Corner {
        vec3 position;
        uint color;
    };
    std::array<std::array<Corner, 4>, 32> quads{};
    std::array text{character, '\0'};
    const int count = stb_easy_font_print(0, 0, text.data(), nullptr, quads.data(), sizeof(quads));
    const int margin = std::max(static_cast<int>(GLYPH_WIDTH) - stb_easy_font_width(text.data()), 0) / 2;
    uvec3 rows(0);
    for (const auto& quad : std::span(quads).first(count)) {
        const ivec2 lo = ivec2(quad[0].position) + ivec2(margin, 1);
        const ivec2 hi = glm::min(ivec2(quad[2].position) + ivec2(margin, 1), ivec2(GLYPH_WIDTH, GLYPH_HEIGHT));
        for (int y = lo.y; y < hi.y; ++y) {
            for (int x = lo.x; x < hi.x; ++x) rows[y / 4] |= 1u << (8 * (y % 4) + x);
        }
    }
    return rows;
}

std::vector<uvec3> make_font() {
    std::vector<uvec3> glyphs(128, uvec3(0));
    for (char character = ' '; character <= '~'; ++character) glyphs[character] = rasterise(character);
    return glyphs;
}

// The lines are padded to a rectangle with a margin. The font is ASCII, so other bytes show as '?'.
std::vector<OverlayItem> lay_out(std::string_view text) {
    std::vector<std::string> lines{"", " "};
    for (const char character : text) {
        if (character == '\n') {
            lines.emplace_back(" ");
        } else {
            lines.back() += character;
        }
    }
    const size_t width = std::ranges::max(lines, {}, &std::string::size).size() + 1;
    std::vector<OverlayItem> items;
    for (size_t row = 0; row < lines.size(); ++row) {
        std::string& line = lines[row];
        std::ranges::replace_if(
            line, [](char c) { return c < ' ' || c > '~'; }, '?');
        line.resize(width, ' ');
        for (size_t column = 0; column < width; column += OVERLAY_CHARACTERS) {
            OverlayItem& item =
                items.emplace_back(OverlayItem{OVERLAY_PANEL, 0xe6e6e6, vec3(column, row, lines.size()), uvec3(0)});
            line.copy(reinterpret_cast<char*>(&item.detail), OVERLAY_CHARACTERS, column);
        }
    }
    items.resize(std::min<size_t>(items.size(), OVERLAY_CAPACITY / 2));
    return items;
}

}  // namespace

void Overlay::begin(uvec2 size, std::string_view panel) {
    if (!used_ || size != size_) *this = {};
    size_ = size;
    used_ = false;
    panel_ = panel.empty() ? std::vector<OverlayItem>() : lay_out(panel);
}

gpu::Bundle Overlay::bundle(gpu::Graph& graph) {
    if (!items_) {
        items_ = graph.list<OverlayItem>(OVERLAY_CAPACITY);
        canvas_ = graph.buffer<uint>(size_t{size_.x} * size_.y);
        graph.assign(font_, make_font());
    }
    if (!std::exchange(used_, true)) {
        const auto count = static_cast<uint>(panel_.size());
        const WorkList head{{count, 1, 1}, count};
        std::vector<std::byte> bytes(sizeof(head) + count * sizeof(OverlayItem));
        std::memcpy(bytes.data(), &head, sizeof(head));
        std::ranges::copy(std::as_bytes(std::span(panel_)), bytes.begin() + sizeof(head));
        graph.upload(items_, bytes);
    }
    return {{{"overlay", items_, true}, {"canvas", canvas_, true}}};
}

void Overlay::draw(gpu::Graph& graph, const gpu::Bundle& inputs) {
    if (!used_ && panel_.empty()) return;
    const gpu::Bundle own = bundle(graph);
    graph.compute("overlay/draw").use(inputs).use(own).read("glyphs", font_).dispatch_over(items_);
}

void Overlay::paint(gpu::Graph& graph, const gpu::Bundle& inputs, const gpu::Image& output) const {
    if (!used_) return;
    graph.compute("overlay/paint")
        .use(inputs)
        .use({.constants = {{"DISPLAY", output->shape.format == VK_FORMAT_R8G8B8A8_UNORM}}})
        .write("canvas", canvas_)
        .write("out_image", output)
        .dispatch(size_);
}

}  // namespace lambent::render
