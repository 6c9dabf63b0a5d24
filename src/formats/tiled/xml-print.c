#include "formats/tiled/writer.h"
#include "model/progress.h"
#include "model/value.h"

static void print_new_line(HopWriter *writer, int depth)
{
    hop_print(writer, hop_style_get_newline(writer->style));
    while (depth-- > 0)
        hop_print(writer, writer->style->indent);
}

typedef enum { AS_IT_IS, AS_TEXT, AS_ATTRIBUTE } Escaping;

static const char *escape(const HopWriter *writer, char character, Escaping escaping)
{
    if (character == '\n')
        return escaping == AS_ATTRIBUTE ? "&#10;" : hop_style_get_newline(writer->style);
    switch (escaping == AS_IT_IS ? 0 : character) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '"':
        return "&quot;";
    case '\r':
        return "&#13;";
    case '\t':
        return escaping == AS_ATTRIBUTE ? "&#9;" : NULL;
    default:
        return NULL;
    }
}

/* No escape lets XML hold the control characters, U+FFFE or U+FFFF. */
static gboolean is_forbidden(const guchar *at)
{
    return (*at < ' ' && *at != '\n' && *at != '\r' && *at != '\t') ||
           (*at == 0xef && at[1] == 0xbf && at[2] >= 0xbe);
}

static void print_escaped(HopWriter *writer, const char *text, Escaping escaping)
{
    for (const char *at = text; *at; at++) {
        const char *escaped = escape(writer, *at, escaping);
        if (is_forbidden((const guchar *)at))
            hop_writer_fail(writer, HOP_ERROR_LOSSY,
                            _("XML cannot hold the character U+%04X, which follows “%.*s”"),
                            g_utf8_get_char(at), (int)(at - text), text);
        if (escaped)
            hop_print(writer, escaped);
        else
            g_string_append_c(writer->output->text, *at);
    }
}

static void print_cell_elements(HopWriter *writer, const HopElement *element, int depth)
{
    HopRect area = element->area;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            HopCell cell = hop_cells_get(element->layer->cells, x, y);
            print_new_line(writer, depth + 1);
            if (cell || writer->style->has_empty_gids) {
                hop_append_int(g_string_append(writer->output->text, "<tile gid=\""), cell);
                hop_print(writer, "\"/>");
            } else {
                hop_print(writer, "<tile/>");
            }
        }
        hop_output_pump(writer->output);
    }
    print_new_line(writer, depth);
}

static void print_cells(HopWriter *writer, const HopElement *element, int depth)
{
    if (element->layer->encoding == HOP_ENCODING_XML) {
        print_cell_elements(writer, element, depth);
    } else if (element->layer->encoding == HOP_ENCODING_CSV) {
        print_new_line(writer, 0);
        hop_print_cell_rows(writer, element, ",", writer->style->has_crlf ? ",\r\n" : ",\n");
        print_new_line(writer, 0);
    } else {
        g_autofree char *packed = hop_writer_pack_cells(writer, element);
        print_new_line(writer, 3); /* Tiled's, at any depth */
        hop_print(writer, packed);
        print_new_line(writer, 2);
    }
}

static void print_start(HopWriter *writer, const HopElement *element, int depth)
{
    HOP_FOREACH_CHILD (child, element) {
        if (hop_element_is(child, HOP_COMMENT_BEFORE)) {
            hop_print(writer, "<!--");
            print_escaped(writer, child->text.start, AS_IT_IS);
            hop_print(writer, "-->");
            print_new_line(writer, depth);
        }
    }
    GString *text = writer->output->text;
    g_string_append(g_string_append_c(text, '<'), element->name);
    for (const HopAttribute *at = element->attributes; at; at = at->next) {
        g_string_append(g_string_append(g_string_append_c(text, ' '), at->name), "=\"");
        print_escaped(writer, at->value, AS_ATTRIBUTE);
        g_string_append_c(text, '"');
    }
}

static void print_element(HopWriter *writer, const HopElement *element, int depth)
{
    if (hop_element_is(element, HOP_VERBATIM)) {
        print_escaped(writer, element->source.start, AS_IT_IS);
        return;
    }
    if (hop_element_is(element, "object"))
        hop_progress_add(HOP_PROGRESS_PER_OBJECT / 2);
    print_start(writer, element, depth);
    gboolean has_children = FALSE;
    HOP_FOREACH_CHILD (child, element) {
        if (hop_element_is(child, HOP_COMMENT_BEFORE))
            continue;
        hop_print(writer, has_children ? "" : ">");
        has_children = TRUE;
        print_new_line(writer, depth + 1);
        print_element(writer, child, depth + 1);
    }
    if (has_children) {
        print_new_line(writer, depth);
    } else if (element->layer) {
        hop_print(writer, ">");
        print_cells(writer, element, depth);
    } else if (element->text.length || hop_element_is(element, "text")) {
        hop_print(writer, ">");
        print_escaped(writer, element->text.start, AS_TEXT);
    } else {
        hop_print(writer, "/>");
        return;
    }
    g_string_append_printf(writer->output->text, "</%s>", element->name);
    hop_output_pump(writer->output);
}

void hop_xml_print(HopWriter *writer, const HopElement *root)
{
    hop_print(writer, writer->style->prolog);
    print_element(writer, root, 0);
}
