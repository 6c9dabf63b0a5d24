#include "export/lua.h"

#define INDENT 2

static void append_new_line(GString *text, int depth)
{
    gsize start = g_string_append_c(text, '\n')->len, spaces = (gsize)depth * INDENT;
    memset(g_string_set_size(text, start + spaces)->str + start, ' ', spaces);
}

static void append_string(GString *text, const char *string)
{
    g_string_append_c(text, '"');
    for (const char *at = string; *at; at++) {
        if (*at == '\n')
            g_string_append(text, "\\n");
        else if ((guchar)*at < ' ')
            g_string_append_printf(text, "\\%03d", *at);
        else if (*at == '"' || *at == '\\')
            g_string_append_c(g_string_append_c(text, '\\'), *at);
        else
            g_string_append_c(text, *at);
    }
    g_string_append_c(text, '"');
}

/* The keys of a table that `is_record` are the user's, so they may be any text. */
static void start_entry(GString *text, const HopElement *table, const char *key, int depth)
{
    if (text->len && text->str[text->len - 1] != '{')
        g_string_append_c(text, ',');
    append_new_line(text, depth);
    if (table->is_array)
        return;
    if (table->is_record) {
        append_string(g_string_append_c(text, '['), key);
        g_string_append(text, "] = ");
    } else {
        g_string_append(g_string_append(text, key), " = ");
    }
}

static void append_attribute(GString *text, const HopElement *table, const HopAttribute *attribute,
                             int depth)
{
    start_entry(text, table, attribute->name, depth);
    if (attribute->is_bare)
        g_string_append(text, attribute->value);
    else
        append_string(text, attribute->value);
}

static void print_cells(HopWriter *writer, const HopElement *element, int depth)
{
    GString *text = writer->output->text;
    if (element->layer->encoding == HOP_ENCODING_BASE64) {
        g_autofree char *packed = hop_writer_pack_cells(writer, element);
        append_string(text, packed);
        return;
    }
    g_autoptr(GString) between_rows = g_string_new(",");
    append_new_line(between_rows, depth + 1);
    append_new_line(g_string_append_c(text, '{'), depth + 1);
    hop_print_cell_rows(writer, element, ", ", between_rows->str);
    append_new_line(text, depth);
    g_string_append_c(text, '}');
}

static void print_table(HopWriter *writer, const HopElement *table, int depth)
{
    GString *text = writer->output->text;
    hop_output_pump(writer->output); /* here, so that start_entry() can see what came before it */
    g_string_append_c(text, '{');
    for (const HopAttribute *at = table->attributes; at; at = at->next)
        append_attribute(text, table, at, depth + 1);
    HOP_FOREACH_CHILD (child, table) {
        if (!child->name) {
            append_attribute(text, table, child->attributes, depth + 1);
            continue;
        }
        start_entry(text, table, child->name, depth + 1);
        (child->layer ? print_cells : print_table)(writer, child, depth + 1);
    }
    if (table->attributes || table->first)
        append_new_line(text, depth);
    g_string_append_c(text, '}');
}

void hop_lua_print(HopWriter *writer, const HopElement *root)
{
    g_string_append(writer->output->text, "return ");
    print_table(writer, root, 0);
    g_string_append_c(writer->output->text, '\n');
}
