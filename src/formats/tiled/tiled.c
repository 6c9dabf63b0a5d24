#include "formats/tiled/tiled.h"

#include "model/error.h"

#define SPACE " \t\r\n"
#define GLANCE 4096 /* how far into a file its kind is looked for */

static gboolean mentions(const HopInput *input, gsize within, const char *text)
{
    return memmem(input->text, MIN(input->length, within), text, strlen(text)) != NULL;
}

static gboolean is_xml(const HopInput *input)
{
    return input->text[strspn(input->text, SPACE)] == '<' &&
           (mentions(input, GLANCE, "<map") || mentions(input, GLANCE, "<tileset") ||
            mentions(input, GLANCE, "<template"));
}

static gboolean is_json(const HopInput *input)
{
    const char *start = input->text + strspn(input->text, SPACE);
    return *start == '{' && start[1 + strspn(start + 1, SPACE)] == '"' &&
           !mentions(input, GLANCE, "\"__header__\"") && /* LDtk's */
           (mentions(input, GLANCE, "\"compressionlevel\"") ||
            mentions(input, GLANCE, "\"template\"") || mentions(input, G_MAXSIZE, "\"tilewidth\""));
}

const HopFormat hop_tmx_format = {
    .name = "tmx",
    .label = N_("Tiled map (XML)"),
    .extensions = HOP_CHOICES("tmx"),
    .tileset_extensions = HOP_CHOICES("tsx"),
    .recognises = is_xml,
    .read = hop_tiled_read_map,
    .read_tileset = hop_tiled_read_tileset,
    .read_template = hop_tiled_read_template,
};

const HopFormat hop_tmj_format = {
    .name = "tmj",
    .label = N_("Tiled map (JSON)"),
    .extensions = HOP_CHOICES("tmj", "json"),
    .tileset_extensions = HOP_CHOICES("tsj", "json"),
    .recognises = is_json,
    .read = hop_tiled_read_map,
    .read_tileset = hop_tiled_read_tileset,
    .read_template = hop_tiled_read_template,
};
