#include "formats/tiled/style.h"

#define SPACE " \t\r\n"

static void release(HopNode *node)
{
    HopStyle *style = (HopStyle *)node;
    g_free(style->prolog);
    g_free(style->indent);
    g_hash_table_unref(style->spelled_defaults);
    g_hash_table_unref(style->packed);
}

/* A style is never edited, so never copied. */
static const HopNodeType style_type = {.release = release};

HopStyle *hop_style_new(gboolean is_json)
{
    HopStyle *style = hop_node_new(&style_type, sizeof(HopStyle));
    style->is_json = is_json;
    style->has_last_newline = !is_json;
    style->prolog = g_strdup("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    style->indent = g_strdup(" ");
    style->has_size_first = TRUE;
    style->spelled_defaults = g_hash_table_new(NULL, NULL);
    style->packed = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref);
    return style;
}

HopStyle *hop_style_new_for_input(const HopInput *input)
{
    const char *text = input->text, *newline = memchr(text, '\n', input->length);
    HopStyle *style = hop_style_new(text[strspn(text, SPACE)] == '{');
    style->has_crlf = newline && newline > text && newline[-1] == '\r';
    style->has_byte_order_mark = input->length && text != g_bytes_get_data(input->bytes, NULL);
    style->has_last_newline = input->length && text[input->length - 1] == '\n';
    style->is_one_line = style->is_json && (!newline || !newline[1]);
    return style;
}

const HopStyle *hop_style_of(const HopNode *origin, gboolean is_json)
{
    const HopStyle *style = (const HopStyle *)origin;
    return origin && origin->type == &style_type && style->is_json == is_json ? style : NULL;
}

const char *hop_style_get_newline(const HopStyle *style)
{
    return style->has_crlf ? "\r\n" : "\n";
}

int hop_minor_version(const char *version)
{
    const char *dot = strchr(version, '.');
    return dot ? (int)MIN(g_ascii_strtoull(dot + 1, NULL, 10), G_MAXINT) : 0;
}
