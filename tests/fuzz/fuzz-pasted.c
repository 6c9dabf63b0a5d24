#include "fuzz.h"

#include "formats/pasted.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    hop_unref(hop_load_text(text ? text : "", NULL));
    return 0;
}
