/* What the levels of one game share, kept in tilehop.project. Its `properties` are the play
 * settings. A map holds its project, so that a snapshot has all that play needs and undo covers
 * both. */
#pragma once

#include "engine/role.h"
#include "model/record.h"

#define HOP_PROJECT_FILE "tilehop.project"

typedef enum { HOP_RULE_LAYER, HOP_RULE_OBJECT, HOP_RULE_SYMBOL } HopRuleKind;

/* Gives a role to the layers, the objects (by name or type) or the grid symbol called `name`. */
typedef struct {
    HOP_RECORD;
    HopRuleKind kind;
    HopRole role;
    const char *name;
} HopRule;
HOP_DECLARE_RECORD(HopRule, rule)

/* A piece of level, kept to paint with. */
typedef struct {
    HOP_RECORD;
    const char *name;
    struct HopMap *piece;
} HopSavedStamp;
HOP_DECLARE_RECORD(HopSavedStamp, saved_stamp)

/* What plain grids cannot say for themselves, as a map without cells. Without a `file` it has the
 * symbols, the cell size and the background that the project's grids share; with one, whatever else
 * that grid has, such as its play settings. */
typedef struct {
    HOP_RECORD;
    const char *file;
    int part;
    struct HopMap *piece;
} HopLegend;
HOP_DECLARE_RECORD(HopLegend, legend)

/* Where and how the team exports a level, or without a `file` the whole game. */
typedef struct {
    HOP_RECORD;
    const char *file;
    int part;
    const char *format, *path;
    gboolean embeds_tilesets, detaches_templates, repeats_edges, on_save;
    double scale;
} HopSharedExport;
HOP_DECLARE_RECORD(HopSharedExport, shared_export)

typedef struct {
    HOP_RECORD;
    const char *path; /* "" until there is a file */
    HopList *rules;   /* of HopRule */
    HopList *stamps;  /* of HopSavedStamp */
    HopList *legends; /* of HopLegend */
    HopList *exports; /* of HopSharedExport */
    HopList *types;   /* of HopCustomType, from the nearest Tiled project, which is only read */
} HopProject;
HOP_DECLARE_RECORD(HopProject, project)

const HopRule *hop_project_find_rule(const HopProject *project, HopRuleKind kind, const char *name);
void hop_project_set_rule(HopProject *project, HopRuleKind kind, const char *name, HopRole role);

const HopSharedExport *hop_project_find_export(const HopProject *project, const char *file,
                                               int part);
/* The one for this file, which is added if there is none. */
HopSharedExport *hop_project_edit_export(HopProject *project, const char *file, int part);
