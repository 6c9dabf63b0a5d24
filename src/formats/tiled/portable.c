#include "formats/tiled/portable.h"

#include "model/field.h"
#include "model/file.h"
#include "model/property.h"

#define GENERATED HOP_OWN_PREFIX "generated" /* holds the checksum of the image that was made */

void hop_restore_own_fields(gpointer record)
{
    HopList **properties = &((HopRecord *)record)->properties;
    HOP_FOREACH_FIELD (field, hop_schema_of(record)) {
        if (!*properties || !(field->flags & HOP_FIELD_OWN))
            continue;
        g_autofree char *name = g_strconcat(HOP_OWN_PREFIX, field->name, NULL);
        const char *value = hop_properties_get(*properties, name);
        if (value && hop_field_parse(field, record, value, NULL, NULL))
            hop_properties_remove(properties, name);
    }
}

static char *dup_checksum(GBytes *bytes)
{
    char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    checksum[16] = '\0';
    return checksum;
}

void hop_restore_colors(gpointer record, HopImage **image)
{
    HopList **properties = &((HopRecord *)record)->properties;
    const char *made = *image ? hop_properties_get(*properties, GENERATED) : NULL;
    if (!made)
        return;
    g_autoptr(GBytes) bytes = hop_file_read((*image)->source, NULL);
    g_autofree char *checksum = bytes ? dup_checksum(bytes) : NULL;
    if (!checksum || g_str_equal(checksum, made))
        hop_replace(image, NULL);
    hop_properties_remove(properties, GENERATED);
}
