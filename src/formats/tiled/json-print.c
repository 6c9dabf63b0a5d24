/* JSON, laid out as Tiled's is, down to the space at the end of some lines. */
#include "formats/tiled/writer.h"

#include "model/progress.h"

#define INDENT 4
#define FEW_MEMBERS 16
#define BATCH_SIZE 32 /* objects */

typedef struct {
    const char *key;
    const HopAttribute *attribute;
    const HopElement *child;
} Member;

static void print_element(HopWriter *writer, const HopElement *element, int depth);

static void append_new_line(const HopWriter *writer, GString *text, int spaces)
{
    if (writer->style->is_one_line)
        return;
    gsize start = g_string_append(text, hop_style_get_newline(writer->style))->len;
    memset(g_string_set_size(text, start + spaces)->str + start, ' ', spaces);
}

static void print_new_line(HopWriter *writer, int spaces)
{
    static const char line[] = "\r\n                                ";
    gboolean has_crlf = writer->style->has_crlf;
    if (writer->style->is_one_line || spaces + 2 >= (int)sizeof line)
        append_new_line(writer, writer->output->text, spaces);
    else
        hop_print_span(writer, line + !has_crlf, has_crlf + 1 + spaces);
}

static const char *get_comma(const HopWriter *writer)
{
    return writer->style->is_one_line ? "," : ", ";
}

static void append_unicode_escape(GString *text, gunichar character)
{
    if (character > 0xffff)
        g_string_append_printf(text, "\\u%04x", 0xd800 + ((character - 0x10000) >> 10));
    g_string_append_printf(text, "\\u%04x",
                           character > 0xffff ? 0xdc00 + (character & 0x3ff) : character);
}

static const char escapes[128] = {['"'] = '"',  ['\\'] = '\\', ['/'] = '/',  ['\b'] = 'b',
                                  ['\f'] = 'f', ['\n'] = 'n',  ['\r'] = 'r', ['\t'] = 't'};

static inline gboolean is_plain(guchar byte)
{
    return byte >= ' ' && byte < 128 && !escapes[byte];
}

/* Nearly all keys and values are a few plain bytes, which a call would take longer to measure and
 * copy. Gives the rest of the string. */
static inline const char *print_plain_start(GString *text, const char *string)
{
    char *out = text->str + text->len;
    for (const char *end = text->str + text->allocated_len - 1; out < end && is_plain(*string);)
        *out++ = *string++;
    *out = '\0';
    text->len = out - text->str;
    return string;
}

static void print_string(HopWriter *writer, const char *string)
{
    GString *text = writer->output->text;
    g_string_append_c(text, '"');
    for (const char *at = string; *(at = print_plain_start(text, at)); at = g_utf8_next_char(at)) {
        guchar first = *at;
        if (is_plain(first)) /* the text was full */
            g_string_append_c(text, *at);
        else if (first < 128 && escapes[first])
            g_string_append_c(g_string_append_c(text, '\\'), escapes[first]);
        else
            append_unicode_escape(text, g_utf8_get_char(at));
    }
    g_string_append_c(text, '"');
}

static void print_bare(HopWriter *writer, const char *value)
{
    const char *rest = print_plain_start(writer->output->text, value);
    if (*rest)
        hop_print(writer, rest);
}

static void print_cells(HopWriter *writer, const HopElement *element, int depth)
{
    if (element->layer->encoding == HOP_ENCODING_BASE64) {
        g_autofree char *packed = hop_writer_pack_cells(writer, element);
        print_string(writer, packed);
        return;
    }
    g_autoptr(GString) between_rows =
        g_string_new(writer->style->has_flat_data ? get_comma(writer) : ",");
    if (!writer->style->has_flat_data)
        append_new_line(writer, between_rows, depth * INDENT);
    hop_print(writer, "[");
    hop_print_cell_rows(writer, element, get_comma(writer), between_rows->str);
    hop_print(writer, "]");
}

static int compare_members(gconstpointer a, gconstpointer b)
{
    const char *one = ((const Member *)a)->key, *other = ((const Member *)b)->key;
    return *one != *other ? (guchar)*one - (guchar)*other : strcmp(one, other);
}

/* qsort() takes longer to start than an object's few members take to be put in order. */
static void sort_members(Member *members, gsize count)
{
    if (count > FEW_MEMBERS) {
        qsort(members, count, sizeof(Member), compare_members);
        return;
    }
    for (gsize i = 1; i < count; i++) {
        Member member = members[i];
        gsize place = i;
        for (; place && compare_members(&members[place - 1], &member) > 0; place--)
            members[place] = members[place - 1];
        members[place] = member;
    }
}

static Member *list_members(const HopElement *element, gsize *count)
{
    *count = 0;
    for (const HopAttribute *at = element->attributes; at; at = at->next)
        ++*count;
    HOP_FOREACH_CHILD (child, element)
        ++*count;
    Member *members = g_new(Member, *count + 1), *next = members;
    for (const HopAttribute *at = element->attributes; at; at = at->next)
        *next++ = (Member){at->name, at};
    HOP_FOREACH_CHILD (child, element)
        *next++ = (Member){child->name, NULL, child};
    sort_members(members, *count);
    return members;
}

static void print_object(HopWriter *writer, const HopElement *element, int depth)
{
    if (hop_element_is(element, "object"))
        hop_progress_add(HOP_PROGRESS_PER_OBJECT / 2);
    if (depth)
        print_new_line(writer, depth * INDENT);
    hop_print(writer, depth || writer->style->is_one_line ? "{" : "{ ");
    gsize count;
    g_autofree Member *members = list_members(element, &count);
    for (gsize i = 0; i < count; i++) {
        const Member *member = &members[i];
        if (i)
            g_string_append_c(writer->output->text, ',');
        if (i || depth)
            print_new_line(writer, depth * INDENT + 1);
        print_string(writer, member->key);
        g_string_append_c(writer->output->text, ':');
        if (member->child)
            print_element(writer, member->child, depth + 1);
        else if (member->attribute->is_bare)
            print_bare(writer, member->attribute->value);
        else
            print_string(writer, member->attribute->value);
    }
    if (!count)
        print_new_line(writer, 0);
    print_new_line(writer, depth * INDENT);
    hop_print(writer, "}");
    hop_output_pump(writer->output);
}

static void print_items(HopWriter *writer, const HopElement *array, int depth, gboolean is_last)
{
    HOP_FOREACH_CHILD (child, array) {
        print_element(writer, child, depth + 1);
        if (child->next || !is_last)
            hop_print(writer, writer->style->is_trimmed ? "," : get_comma(writer));
    }
}

static void print_objects(HopWriter *writer, const HopLayer *layer, int depth)
{
    guint count = hop_list_length(layer->objects);
    for (guint from = 0, to; from < count && !writer->output->failure; from = to) {
        to = MIN(from + BATCH_SIZE, count);
        g_autoptr(HopElement) batch = hop_build_objects(writer, layer, from, to);
        print_items(writer, batch->first, depth, to == count);
    }
}

static void print_element(HopWriter *writer, const HopElement *element, int depth)
{
    if (element->is_array) {
        hop_print(writer, "[");
        if (element->layer)
            print_objects(writer, element->layer, depth);
        else
            print_items(writer, element, depth, TRUE);
        hop_print(writer, "]");
    } else if (element->layer) {
        print_cells(writer, element, depth);
    } else {
        print_object(writer, element, depth);
    }
}

void hop_json_print(HopWriter *writer, const HopElement *root)
{
    print_element(writer, root, 0);
}
