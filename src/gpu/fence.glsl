// For threads that hand data to each other through coherent buffers. A pass gets the constant from Graph::fences.
#ifndef LAMBENT_GPU_FENCE_GLSL
#define LAMBENT_GPU_FENCE_GLSL

layout(constant_id = 30) const bool NEEDS_FENCES = true;

// Goes on both sides of the atomic that hands the data over.
void fence() {
    if (NEEDS_FENCES) memoryBarrierBuffer();
}

#endif
