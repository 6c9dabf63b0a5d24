/* XML to a tree. Expat is fed in pieces, so that the text of a layer, which is nearly all of a
 * large file, can be stepped over and later read where it lies. */
#include "formats/tiled/syntax.h"

#include "model/error.h"
#include "model/progress.h"

#include <expat.h>

typedef struct {
    XML_Parser expat;
    const char *text;
    gsize skipped_bytes; /* that expat has not seen */
    const char *counted; /* a place in `line`; expat would count lines far more slowly */
    int line;
    HopElement *root, *open;
    const char *open_end; /* of the latest start tag */
    int depth, objects;
    GString *content;
    GArray *comments; /* of HopSpan, since the latest tag */
    gboolean has_empty_gids;
    GError *error;
} Parser;

static HopSpan current_span(const Parser *parser)
{
    XML_Index index = XML_GetCurrentByteIndex(parser->expat);
    return (HopSpan){parser->text + parser->skipped_bytes + MAX(index, 0),
                     XML_GetCurrentByteCount(parser->expat)};
}

static int current_line(Parser *parser)
{
    const char *now = current_span(parser).start, *newline;
    while (parser->counted < now &&
           (newline = memchr(parser->counted, '\n', now - parser->counted))) {
        parser->counted = newline + 1;
        parser->line++;
    }
    parser->counted = MAX(parser->counted, now);
    return parser->line;
}

static gboolean holds_cells(const HopElement *element)
{
    return element && (hop_element_is(element, "data") || hop_element_is(element, "chunk"));
}

/* The oldest encoding has an element for each cell, which is put down as CSV. */
static gboolean is_cell(const Parser *parser, const char *name)
{
    return holds_cells(parser->open) && g_str_equal(name, "tile");
}

static void add_cell(Parser *parser, const char **attributes)
{
    while (*attributes && !g_str_equal(*attributes, "gid"))
        attributes += 2;
    parser->has_empty_gids |= *attributes && g_str_equal(attributes[1], "0");
    g_string_append(parser->content, *attributes ? attributes[1] : "0");
    g_string_append_c(parser->content, ',');
}

static void keep_comments_verbatim(Parser *parser, guint count)
{
    for (guint i = 0; parser->open && i < count; i++)
        hop_element_add(parser->open, HOP_VERBATIM)->source =
            g_array_index(parser->comments, HopSpan, i);
    if (count)
        g_array_remove_range(parser->comments, 0, count);
}

static void adopt_comments(Parser *parser, HopElement *element)
{
    for (guint i = 0; i < parser->comments->len; i++) {
        HopSpan span = g_array_index(parser->comments, HopSpan, i);
        gssize length = (gssize)(span.length - strlen("<!---->"));
        hop_element_set_text(hop_element_add(element, HOP_COMMENT_BEFORE),
                             hop_element_keep(element, span.start + strlen("<!--"), length));
        element->source.start = MIN(element->source.start, span.start);
    }
    g_array_set_size(parser->comments, 0);
}

static void on_comment(void *data, const char *text)
{
    Parser *parser = data;
    if (!parser->open || parser->error)
        return;
    HopSpan span = current_span(parser);
    g_array_append_val(parser->comments, span);
    if (strchr(text, '\n'))
        keep_comments_verbatim(parser, parser->comments->len);
}

static void on_start(void *data, const char *name, const char **attributes)
{
    Parser *parser = data;
    if (is_cell(parser, name)) {
        add_cell(parser, attributes);
        return;
    }
    parser->objects += g_str_equal(name, "object");
    if (!hop_check_tree(++parser->depth, parser->objects, &parser->error)) {
        XML_StopParser(parser->expat, XML_FALSE);
        return;
    }
    HopElement *element = parser->open ? hop_element_add(parser->open, "")
                                       : (parser->root = hop_element_new_root(""));
    element->name = hop_element_keep_name(element, name);
    element->line = current_line(parser);
    element->source = current_span(parser);
    hop_progress_add((gint64)element->source.length);
    parser->open_end = element->source.start + element->source.length;
    for (; *attributes; attributes += 2)
        hop_element_set(element, hop_element_keep_name(element, attributes[0]),
                        hop_element_keep(element, attributes[1], -1), FALSE);
    adopt_comments(parser, element);
    g_string_truncate(parser->content, 0);
    parser->open = element;
}

static void on_end(void *data, const char *name)
{
    Parser *parser = data;
    if (parser->error || is_cell(parser, name))
        return;
    HopElement *element = parser->open;
    HopSpan tag = current_span(parser);
    element->source.length = tag.start + tag.length - element->source.start;
    keep_comments_verbatim(parser, parser->comments->len);
    if (parser->content->len)
        hop_element_set_text(
            element, hop_element_keep(element, parser->content->str, (gssize)parser->content->len));
    g_string_truncate(parser->content, 0);
    parser->open = element->parent;
    parser->depth--;
}

static void on_text(void *data, const char *text, int length)
{
    g_string_append_len(((Parser *)data)->content, text, length);
}

/* Tiled writes none, and they are how a small file expands to gigabytes. */
static void on_entity(void *data, const char *name, int is_parameter, const char *value, int length,
                      const char *base, const char *system, const char *public,
                      const char *notation)
{
    Parser *parser = data;
    if (!parser->error)
        hop_fail(&parser->error, HOP_ERROR_INVALID,
                 _("the file declares an entity, which Tilehop does not expand"));
    XML_StopParser(parser->expat, XML_FALSE);
}

/* Just past the next tag that looks as if cells follow it. */
static const char *find_cells(const char *at, const char *end)
{
    while ((at = memchr(at, '<', end - at))) {
        at++;
        if (strncmp(at, "data", 4) == 0 || strncmp(at, "chunk", 5) == 0) {
            at = memchr(at, '>', end - at);
            return at ? at + 1 : end;
        }
    }
    return end;
}

/* Only when expat agrees that such an element has just opened, and it holds plain text alone. */
static const char *skip_cells(Parser *parser, const char *at, const char *end)
{
    if (parser->open_end != at || at[-2] == '/' || !holds_cells(parser->open))
        return at;
    const char *stop = memchr(at, '<', end - at);
    if (!stop || stop[1] != '/' || memchr(at, '&', stop - at))
        return at;
    parser->open->text = (HopSpan){at, stop - at};
    parser->skipped_bytes += stop - at;

    return stop;
}

static gboolean feed(Parser *parser, const char *at, const char *end)
{
    do {
        const char *stop = find_cells(at, end);
        if (XML_Parse(parser->expat, at, (int)(stop - at), stop == end) != XML_STATUS_OK)
            return FALSE;
        at = skip_cells(parser, stop, end);
    } while (at < end);
    return TRUE;
}

static void note_layout(const char *text, const HopElement *root, HopStyle *style)
{
    g_free(style->prolog);
    style->prolog = g_strndup(text, root->source.start - text);
    const char *tag = root->first ? root->first->source.start : NULL, *line = tag;
    while (line && (line[-1] == ' ' || line[-1] == '\t'))
        line--;
    if (line && line[-1] == '\n') {
        g_free(style->indent);
        style->indent = g_strndup(line, MIN(tag - line, 8));
    }
}

HopElement *hop_xml_parse(const char *text, gsize length, const char *path, HopStyle *style,
                          GError **error)
{
    g_autoptr(GString) content = g_string_new(NULL);
    g_autoptr(GArray) comments = g_array_new(FALSE, FALSE, sizeof(HopSpan));
    Parser parser = {XML_ParserCreate("UTF-8"), text,
                     .counted = text,           .line = 1,
                     .content = content,        .comments = comments};
    XML_SetUserData(parser.expat, &parser);
    XML_SetElementHandler(parser.expat, on_start, on_end);
    XML_SetCharacterDataHandler(parser.expat, on_text);
    XML_SetCommentHandler(parser.expat, on_comment);
    XML_SetEntityDeclHandler(parser.expat, on_entity);

    if (!feed(&parser, text, text + length)) {
        if (!parser.error)
            hop_fail(&parser.error, HOP_ERROR_INVALID, _("the XML is damaged: %s"),
                     XML_ErrorString(XML_GetErrorCode(parser.expat)));
        hop_fail_at(&parser.error, path, current_line(&parser), 0);
        g_propagate_error(error, parser.error);
        g_clear_pointer(&parser.root, hop_element_free_root);
    } else if (style) {
        note_layout(text, parser.root, style);
        style->has_empty_gids = parser.has_empty_gids;
    }
    XML_ParserFree(parser.expat);
    return parser.root;
}
