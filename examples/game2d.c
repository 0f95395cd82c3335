/* A game loop with no Vulkan code. A thief creeps out from behind a wall while a guard's torch sweeps the yard, and
 * the game asks how well lit the thief is.
 *
 *     game2d [LAST_FRAME.ppm]
 */
#include <lambent/lambent2d_offscreen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEVEL_WIDTH = 192, HEIGHT = 96, VIEW_WIDTH = 128, FRAMES = 6 };

static lmb2d_context* context;
static uint8_t screen[HEIGHT][VIEW_WIDTH][4];

static void check(lmb_result result) {
    if (result == LMB_OK) return;
    fprintf(stderr, "game2d: %s\n", lmb2d_last_error(context));
    exit(1);
}

/* A real game would hand over its sprites in the same way. Only the rectangle is uploaded. */
static void fill(lmb2d_layer layer, uint32_t x, uint32_t y, uint32_t width, uint32_t height, const uint8_t color[4]) {
    static uint8_t rgba[LEVEL_WIDTH * HEIGHT][4];
    for (uint32_t i = 0; i < width * height; ++i) memcpy(rgba[i], color, 4);
    const lmb2d_pixels pixels = {sizeof(pixels), layer, LMB2D_FORMAT_SRGB8, x, y, width, height, rgba, 0};
    check(lmb2d_set_pixels(context, &pixels));
}

static void save_screen(const char* path) {
    FILE* file = fopen(path, "wb");
    if (file) {
        fprintf(file, "P6 %d %d 255\n", VIEW_WIDTH, HEIGHT);
        for (int i = 0; i < VIEW_WIDTH * HEIGHT; ++i) fwrite(screen[i / VIEW_WIDTH][i % VIEW_WIDTH], 3, 1, file);
    }
    if (!file || fclose(file) != 0) {
        perror(path);
        exit(1);
    }
}

int main(int argc, char** argv) {
    const uint8_t nothing[4] = {0}, brick[4] = {200, 120, 90, 255}, ember[4] = {255, 140, 40, 255};
    const uint8_t cloak[4] = {60, 90, 200, 255};
    lmb2d_offscreen* offscreen = lmb2d_create_offscreen();
    context = lmb2d_offscreen_context(offscreen);

    check(lmb2d_new_scene(context, LEVEL_WIDTH, HEIGHT));
    fill(LMB2D_LAYER_SOLID, 0, 92, LEVEL_WIDTH, 4, brick);
    fill(LMB2D_LAYER_SOLID, 70, 0, 6, 48, brick);
    fill(LMB2D_LAYER_EMISSION, 170, 86, 8, 6, ember);

    for (uint32_t frame = 0; frame < FRAMES; ++frame) {
        const uint32_t thief_x = 96, thief_y = 10 + 12 * frame;
        fill(LMB2D_LAYER_SOLID, thief_x, thief_y, 5, 5, cloak);
        const lmb2d_lamp torch = {.position = {24.0f, 60.0f},
                                  .intensity = {60.0f, 55.0f, 45.0f},
                                  .direction = {1.0f, 0.05f * (float)frame},
                                  .inner_cone = 0.3f,
                                  .outer_cone = 0.5f};
        check(lmb2d_set_lamps(context, &torch, 1));

        /* A wall has no light of its own, so ask about the pixel on the guard's side of the thief. */
        const float beside_thief[2] = {(float)thief_x - 0.5f, (float)thief_y + 2.5f};
        const lmb2d_picture picture = {.struct_size = sizeof(picture),
                                       .width = VIEW_WIDTH,
                                       .height = HEIGHT,
                                       .format = LMB2D_FORMAT_SRGB8,
                                       .rgba = screen,
                                       .view = {1.5 * frame, 0.0},
                                       .delta_time = 1.0f / 60.0f,
                                       .points = beside_thief,
                                       .point_count = 1};
        check(lmb2d_render_picture(offscreen, &picture));

        const float* light = NULL;
        lmb2d_get_points(context, &light);
        printf("frame %u: %s (light %.3f)\n", frame, light[1] > 0.05f ? "seen" : "hidden", light[1]);
        fill(LMB2D_LAYER_SOLID, thief_x, thief_y, 5, 5, nothing);
    }

    if (argc > 1) save_screen(argv[1]);
    lmb2d_destroy_offscreen(offscreen);
    return 0;
}
