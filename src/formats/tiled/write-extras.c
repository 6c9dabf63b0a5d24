/* What the model only keeps. It goes back where it was if this syntax can hold it there, and is
 * otherwise carried in an element of Tilehop's own, which Tiled steps over. An extra may come from
 * any file, so none is trusted to be well formed. */
#include "formats/tiled/writer.h"

#include <jansson.h>

static HopElement *find_place(HopElement *parent, const char *place)
{
    HOP_FOREACH_CHILD (child, parent) {
        if (child->is_record || child->is_array)
            continue;
        HopElement *found = hop_element_is(child, place) ? child : find_place(child, place);
        if (found)
            return found;
    }
    return NULL;
}

static HopElement *make_place(const HopWriter *writer, HopElement *element, const char *place)
{
    HopElement *found = *place ? find_place(element, place) : element;
    if (!found && (g_str_equal(place, "editorsettings") ||
                   (!writer->is_json && g_str_equal(place, "properties"))))
        return hop_element_add(element, place);
    return found;
}

static HopElement *parse_sample(const char *before, const char *text, const char *after)
{
    g_autofree char *sample = g_strconcat(before, text, after, NULL);
    return hop_xml_parse(sample, strlen(sample), "", NULL, NULL);
}

static gboolean is_free_name(const HopElement *holder, gconstpointer record, const HopExtra *extra)
{
    return !hop_element_get(holder, extra->name) && !hop_element_find(holder, extra->name) &&
           !hop_schema_find_field(hop_schema_of(record), *extra->place ? extra->place : NULL,
                                  extra->name);
}

static gboolean put_in_json(HopElement *holder, gconstpointer record, const HopExtra *extra)
{
    json_t *value =
        extra->kind == HOP_EXTRA_JSON ? json_loads(extra->text, JSON_DECODE_ANY, NULL) : NULL;
    gboolean fits = value && is_free_name(holder, record, extra);
    if (fits && json_is_string(value))
        hop_element_set(holder, extra->name, hop_element_keep(holder, json_string_value(value), -1),
                        FALSE);
    else if (fits)
        hop_element_set(holder, extra->name, extra->text, TRUE);
    json_decref(value);
    return fits;
}

static gboolean put_in_xml(HopElement *holder, gconstpointer record, const HopExtra *extra)
{
    g_autoptr(HopElement) sample = NULL;
    if (extra->kind == HOP_EXTRA_COMMENT) {
        if (strstr(extra->text, "--") || g_str_has_suffix(extra->text, "-") || !holder->parent)
            return FALSE;
        hop_element_set_text(hop_element_add(holder, HOP_COMMENT_BEFORE), extra->text);
    } else if (extra->kind == HOP_EXTRA_ATTRIBUTE) {
        sample = parse_sample("<a ", extra->name, "=''/>");
        if (!hop_element_get(sample, extra->name) || !is_free_name(holder, record, extra))
            return FALSE;
        hop_element_set(holder, extra->name, extra->text, FALSE);
    } else {
        sample = extra->kind == HOP_EXTRA_XML ? parse_sample("<a>", extra->text, "</a>") : NULL;
        if (!sample || !sample->first || holder->layer || hop_element_is(holder, "text"))
            return FALSE;
        hop_element_add(holder, HOP_VERBATIM)->source = (HopSpan){extra->text, strlen(extra->text)};
    }
    return TRUE;
}

/* Old files gave every layer a size, which means something only to one of tiles. A property
 * has written its unknown type itself. */
static gboolean is_senseless(const HopElement *element, const HopExtra *extra)
{
    if (hop_element_is(element, "property") || hop_element_is(element, "item"))
        return g_str_equal(extra->name, "type");
    return hop_layer_kind_of(element) >= 0 &&
           (g_str_equal(extra->name, "width") || g_str_equal(extra->name, "height"));
}

static void carry(HopWriter *writer, HopElement *element, const HopExtra *extra)
{
    if (!writer->is_json && hop_element_is(element, "text")) { /* Tiled refuses children there */
        hop_note(writer->notes, _("data that a text object kept from another format is left out"));
        return;
    }
    HopElement *carrier = hop_writer_add(writer, element, HOP_CARRIED_EXTRA);
    hop_write_fields(writer, carrier, extra, NULL, 0, 0);
}

void hop_write_extras(HopWriter *writer, HopElement *element, gconstpointer record)
{
    element->is_record = TRUE;
    HOP_FOREACH (HopExtra, extra, ((const HopRecord *)record)->extras) {
        HopElement *holder = make_place(writer, element, extra->place);
        if (!(holder && (writer->is_json ? put_in_json : put_in_xml)(holder, record, extra)) &&
            !is_senseless(element, extra))
            carry(writer, element, extra);
    }
}
