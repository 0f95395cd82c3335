/* The least that a host must do, in C99: lend a device, describe a scene, and submit frames until it has settled.
 *
 *     cc minimal.c $(pkg-config --cflags --libs lambent vulkan) -o minimal && ./minimal OUT.ppm
 */
#include <lambent/lambent.h>
#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vulkan.h>

enum { WIDTH = 128, HEIGHT = 72 };

static lmb_context* lambent;
static lmb_device_desc gpu = {.struct_size = sizeof(gpu), .frames_in_flight = 1};
static VkDeviceMemory image_memory, buffer_memory;

static void fail(const char* reason) {
    fprintf(stderr, "minimal: %s\n", reason);
    exit(1);
}

static void check(lmb_result result) {
    if (result != LMB_OK) fail(lmb_last_error(lambent));
}

static void check_vulkan(VkResult result) {
    if (result < 0) fail("a Vulkan call failed");
}

/* The first device, and its first queue family that can compute. */
static void open_device(void) {
    const VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_2};
    const VkInstanceCreateInfo instance = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    check_vulkan(vkCreateInstance(&instance, NULL, &gpu.instance));
    uint32_t count = 1;
    check_vulkan(vkEnumeratePhysicalDevices(gpu.instance, &count, &gpu.physical_device));
    if (count == 0) fail("there is no Vulkan device");
    VkQueueFamilyProperties families[16];
    count = 16;
    vkGetPhysicalDeviceQueueFamilyProperties(gpu.physical_device, &count, families);
    while (gpu.queue_family + 1 < count && !(families[gpu.queue_family].queueFlags & VK_QUEUE_COMPUTE_BIT)) {
        ++gpu.queue_family;
    }

    VkPhysicalDeviceVulkan12Features vulkan12 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceFeatures2 features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &vulkan12};
    lmb_enable_features(&features.features, &vulkan12);
    const float priority = 1.0f;
    const VkDeviceQueueCreateInfo queue = {
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, gpu.queue_family, 1, &priority};
    const VkDeviceCreateInfo device = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features, 0, 1, &queue};
    check_vulkan(vkCreateDevice(gpu.physical_device, &device, NULL, &gpu.device));
    gpu.get_instance_proc_addr = vkGetInstanceProcAddr;
    check(lmb_attach_device(lambent, &gpu));
}

static VkDeviceMemory allocate(VkMemoryRequirements needs, VkMemoryPropertyFlags wanted) {
    VkPhysicalDeviceMemoryProperties offered;
    vkGetPhysicalDeviceMemoryProperties(gpu.physical_device, &offered);
    /* Vulkan promises a type for both of this program's requests. */
    uint32_t type = 0;
    while (!(needs.memoryTypeBits >> type & 1) || (offered.memoryTypes[type].propertyFlags & wanted) != wanted) ++type;
    const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size, type};
    VkDeviceMemory memory;
    check_vulkan(vkAllocateMemory(gpu.device, &info, NULL, &memory));
    return memory;
}

static lmb_image make_output(void) {
    lmb_image output = {.format = VK_FORMAT_R8G8B8A8_UNORM,
                        .extent = {WIDTH, HEIGHT},
                        .layout_after = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    const VkImageCreateInfo image = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                     .imageType = VK_IMAGE_TYPE_2D,
                                     .format = output.format,
                                     .extent = {WIDTH, HEIGHT, 1},
                                     .mipLevels = 1,
                                     .arrayLayers = 1,
                                     .samples = VK_SAMPLE_COUNT_1_BIT,
                                     .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    check_vulkan(vkCreateImage(gpu.device, &image, NULL, &output.image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu.device, output.image, &needs);
    image_memory = allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    check_vulkan(vkBindImageMemory(gpu.device, output.image, image_memory, 0));
    const VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = output.image,
                                        .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = output.format,
                                        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    check_vulkan(vkCreateImageView(gpu.device, &view, NULL, &output.view));
    return output;
}

static VkBuffer make_readback(void) {
    const VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = sizeof(uint8_t[HEIGHT][WIDTH][4]),
                                     .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer;
    check_vulkan(vkCreateBuffer(gpu.device, &info, NULL, &buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu.device, buffer, &needs);
    buffer_memory = allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    check_vulkan(vkBindBufferMemory(gpu.device, buffer, buffer_memory, 0));
    return buffer;
}

static void add_quad(const float corners[12], float red, float green, float blue) {
    static const uint32_t indices[6] = {0, 1, 2, 0, 2, 3};
    static const double identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const lmb_material_desc matte = {sizeof(matte), .base_color = {red, green, blue, 1}, .double_sided = 1};
    lmb_mesh_part part = {sizeof(part), .vertex_count = 4, .triangle_count = 2, .indices = indices,
                          .positions = corners};
    check(lmb_add_material(lambent, &matte, &part.material));
    const lmb_mesh_desc desc = {sizeof(desc), .parts = &part, .part_count = 1};
    lmb_mesh mesh;
    check(lmb_add_mesh(lambent, &desc, &mesh));
    check(lmb_add_instance(lambent, mesh, identity, NULL));
}

/* A red wall in the sun, which tints the ground beside it. */
static void describe_scene(void) {
    add_quad((float[]){-9, 0, 9, 9, 0, 9, 9, 0, -9, -9, 0, -9}, 0.7f, 0.7f, 0.7f);
    add_quad((float[]){-1.5f, 0, 1, 0.5f, 0, -1, 0.5f, 1.5f, -1, -1.5f, 1.5f, 1}, 0.8f, 0.1f, 0.1f);
    const lmb_light_desc sun = {sizeof(sun), LMB_LIGHT_SUN, .direction = {-1, -0.5f, -0.4f}, .intensity = {6, 6, 5}};
    check(lmb_add_light(lambent, &sun, NULL));
    const lmb_sky_desc sky = {sizeof(sky), {0.2f, 0.3f, 0.5f}};
    check(lmb_set_sky(lambent, &sky));
}

static void render(lmb_image output, VkBuffer readback) {
    VkQueue queue;
    vkGetDeviceQueue(gpu.device, gpu.queue_family, 0, &queue);
    const VkCommandPoolCreateInfo pool_info = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                               VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, gpu.queue_family};
    VkCommandPool pool;
    check_vulkan(vkCreateCommandPool(gpu.device, &pool_info, NULL, &pool));
    lmb_frame frame = {sizeof(frame), .output = output, .still = 1,
                       .camera = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 4, 1}, .fov_y = 0.9f}};
    const VkCommandBufferAllocateInfo one = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL, pool,
                                             VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    check_vulkan(vkAllocateCommandBuffers(gpu.device, &one, &frame.commands));

    const VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    const VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                      .imageExtent = {WIDTH, HEIGHT, 1}};
    const VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_TRANSFER_WRITE_BIT,
                                     VK_ACCESS_HOST_READ_BIT};
    const VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                                 .pCommandBuffers = &frame.commands};
    while (lmb_still_progress(lambent) < 1.0f) {
        check_vulkan(vkBeginCommandBuffer(frame.commands, &begin));
        check(lmb_record_frame(lambent, &frame));
        vkCmdCopyImageToBuffer(frame.commands, output.image, output.layout_after, readback, 1, &region);
        vkCmdPipelineBarrier(frame.commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host,
                             0, NULL, 0, NULL);
        check_vulkan(vkEndCommandBuffer(frame.commands));
        check_vulkan(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
        check_vulkan(vkQueueWaitIdle(queue));
    }
    vkDestroyCommandPool(gpu.device, pool, NULL);
}

static void save(const char* path) {
    void* rgba;
    check_vulkan(vkMapMemory(gpu.device, buffer_memory, 0, VK_WHOLE_SIZE, 0, &rgba));
    FILE* file = fopen(path, "wb");
    if (!file) fail("cannot open the output file");
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; ++i) fwrite((const uint8_t*)rgba + 4 * i, 3, 1, file);
    if (ferror(file) || fclose(file) != 0) fail("cannot write the output file");
}

int main(int argc, char** argv) {
    if (argc != 2) fail("usage: minimal OUT.ppm");
    lambent = lmb_create_context();
    check(lmb_apply_preset(lambent, "low"));
    describe_scene();
    open_device();
    const lmb_image output = make_output();
    VkBuffer readback = make_readback();
    render(output, readback);
    save(argv[1]);

    lmb_destroy_context(lambent);
    vkDestroyImageView(gpu.device, output.view, NULL);
    vkDestroyImage(gpu.device, output.image, NULL);
    vkDestroyBuffer(gpu.device, readback, NULL);
    vkFreeMemory(gpu.device, image_memory, NULL);
    vkFreeMemory(gpu.device, buffer_memory, NULL);
    vkDestroyDevice(gpu.device, NULL);
    vkDestroyInstance(gpu.instance, NULL);
    return 0;
}
