#include "fuzz.h"

#include "play/inputs.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
    g_autoptr(GByteArray) inputs = hop_inputs_parse(text, "inputs", NULL);
    if (!inputs)
        return 0;
    g_autofree char *written = hop_inputs_to_text(inputs);
    g_autoptr(GByteArray) again = hop_inputs_parse(written, "inputs", NULL);
    g_assert_cmpmem(again->data, again->len, inputs->data, inputs->len);
    return 0;
}
