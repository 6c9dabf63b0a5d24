#include "fuzz.h"

#include "model/aseprite.h"

#define MAX_PIXELS (1 << 20) /* larger pictures are only slower */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(GdkPixbuf) pixels = NULL;
    int width, height;
    if (hop_aseprite_measure(bytes, &width, &height) && (gint64)width * height <= MAX_PIXELS)
        pixels = hop_aseprite_decode(bytes, NULL);
    return 0;
}
