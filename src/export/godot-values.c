/* Values in the syntax of Godot's text resources. */
#include "export/godot.h"

#include "model/path.h"
#include "model/value.h"

void hop_godot_append_string(GString *text, const char *string)
{
    g_string_append_c(text, '"');
    for (const char *at = string; *at; at++) {
        if ((guchar)*at < ' ')
            g_string_append_printf(text, "\\u%04x", *at);
        else if (*at == '"' || *at == '\\')
            g_string_append_c(g_string_append_c(text, '\\'), *at);
        else
            g_string_append_c(text, *at);
    }
    g_string_append_c(text, '"');
}

void hop_godot_append_path(GString *text, const HopGodot *godot, const char *path)
{
    g_autofree char *within = hop_path_relative(godot->root, path);
    g_autofree char *name = g_strconcat(g_path_is_absolute(path) ? "res://" : "", within, NULL);
    hop_godot_append_string(text, name);
}

void hop_godot_append_numbers(GString *text, const char *type, const double *numbers, gsize count)
{
    g_string_append_c(g_string_append(text, type), '(');
    for (gsize i = 0; i < count; i++)
        hop_append_real(g_string_append(text, i ? ", " : ""), numbers[i] ? numbers[i] : 0);
    g_string_append(text, ")\n");
}

static void append_value(GString *text, const HopGodot *godot, const HopProperty *property)
{
    double number;
    gboolean truth;
    HopPropertyType type = property->type;
    gboolean is_whole = type == HOP_PROPERTY_INT || type == HOP_PROPERTY_OBJECT;
    if (type == HOP_PROPERTY_CLASS) {
        hop_godot_append_properties(text, godot, property->properties);
    } else if (type == HOP_PROPERTY_LIST) {
        g_string_append_c(text, '[');
        HOP_FOREACH (HopProperty, item, property->properties)
            append_value(g_string_append(text, item_index ? ", " : ""), godot, item);
        g_string_append_c(text, ']');
    } else if (type == HOP_PROPERTY_FILE) {
        hop_godot_append_path(text, godot, property->value);
    } else if (type == HOP_PROPERTY_BOOL && hop_parse_bool(property->value, &truth, NULL)) {
        g_string_append(text, truth ? "true" : "false");
    } else if ((is_whole || type == HOP_PROPERTY_FLOAT) &&
               hop_parse_real(property->value, &number, NULL)) {
        gsize start = text->len;
        hop_append_real(text, number);
        if (!is_whole && !strpbrk(text->str + start, ".e"))
            g_string_append(text, ".0");
    } else {
        hop_godot_append_string(text, property->value);
    }
}

void hop_godot_append_properties(GString *text, const HopGodot *godot, const HopList *properties)
{
    g_string_append_c(text, '{');
    HOP_FOREACH (HopProperty, property, properties) {
        hop_godot_append_string(g_string_append(text, property_index ? ", " : ""), property->name);
        append_value(g_string_append(text, ": "), godot, property);
    }
    g_string_append_c(text, '}');
}
